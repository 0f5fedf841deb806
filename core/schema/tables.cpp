#include "core/schema/tables.h"

#include <fmt/core.h>

#include <cstring>

namespace backlot {
namespace {

std::string fieldAt(const Field& field, std::size_t offset) {
    if (field.type != FieldType::Record) {
        return {};
    }
    offset %= field.elementSize;
    for (const Field& inner : field.record->fields) {
        if (offset < inner.offset + inner.size()) {
            const std::string deeper = fieldAt(inner, offset - inner.offset);
            return toKey(inner.name) + (deeper.empty() ? "" : "_" + deeper);
        }
    }
    return {};
}

/// For example "route:6:8*1{lane:1:4*1,distance:3:4*1,}": name, type, element size and count.
std::string layoutOf(const Field& field) {
    std::string text = fmt::format("{}:{}:{}*{}", toKey(field.name), static_cast<int>(field.type),
                                   field.elementSize, field.count);
    if (field.record) {
        text += '{';
        for (const Field& inner : field.record->fields) {
            text += layoutOf(inner) + ',';
        }
        text += '}';
    }
    return text;
}

void putBlock(std::vector<std::byte>& out, std::span<const std::byte> block) {
    const std::uint64_t size = block.size();
    const auto sizeBytes = std::as_bytes(std::span(&size, 1));
    out.insert(out.end(), sizeBytes.begin(), sizeBytes.end());
    out.insert(out.end(), block.begin(), block.end());
}

std::optional<std::span<const std::byte>> takeBlock(std::span<const std::byte>& in) {
    std::uint64_t size = 0;
    if (in.size() < sizeof size) {
        return std::nullopt;
    }
    std::memcpy(&size, in.data(), sizeof size);
    if (size > in.size() - sizeof size) {
        return std::nullopt;
    }
    const auto block = in.subspan(sizeof size, size);
    in = in.subspan(sizeof size + size);
    return block;
}

}  // namespace

Hash hashTables(const Tables& tables) {
    Hash hash = 0;
    for (const Table& table : tables.all()) {
        hash = hashBytes(table.bytes, hash);
    }
    return hash;
}

std::size_t bytesIn(const Tables& tables) {
    std::size_t bytes = 0;
    for (const Table& table : tables.all()) {
        bytes += table.bytes.size();
    }
    return bytes;
}

std::optional<Difference> firstDifference(const Tables& a, const Tables& b) {
    for (std::size_t i = 0; i < a.all().size(); ++i) {
        const Table& left = a.all()[i];
        const Table& right = b.all()[i];
        const auto [inLeft, inRight] = std::ranges::mismatch(left.bytes, right.bytes);
        const bool leftGoesOn = inLeft != left.bytes.end();
        const bool rightGoesOn = inRight != right.bytes.end();
        if (leftGoesOn || rightGoesOn) {
            const auto offset = static_cast<std::size_t>(inLeft - left.bytes.begin());
            return Difference{std::string(left.row.name), offset / left.row.size(),
                              leftGoesOn && rightGoesOn ? fieldAt(left.row, offset) : ""};
        }
    }
    return std::nullopt;
}

std::vector<std::byte> saveTables(const Tables& tables) {
    std::vector<std::byte> out;
    for (const Table& table : tables.all()) {
        const std::string layout = layoutOf(table.row);
        putBlock(out, std::as_bytes(std::span(layout)));
        putBlock(out, table.bytes);
    }
    const Hash check = hashBytes(out);
    putBlock(out, std::as_bytes(std::span(&check, 1)));
    return out;
}

Result<> loadTables(const Tables& tables, std::span<const std::byte> saved) {
    std::span<const std::byte> rest = saved;
    std::vector<std::span<const std::byte>> contents;
    for (const Table& table : tables.all()) {
        const std::string place = fmt::format("table {}", table.row.name);
        const auto layout = takeBlock(rest);
        const auto rows = takeBlock(rest);
        if (!layout || !rows) {
            return failure(place, "the saved state ends early");
        }
        const std::string expected = layoutOf(table.row);
        if (!std::ranges::equal(*layout, std::as_bytes(std::span(expected)))) {
            return failure(place, "it was saved with other fields than this build has");
        }
        contents.push_back(*rows);
    }
    const Hash expected = hashBytes(saved.first(saved.size() - rest.size()));
    const auto check = takeBlock(rest);
    if (!check || !std::ranges::equal(*check, std::as_bytes(std::span(&expected, 1)))) {
        return failure("checksum", "the saved state is damaged");
    }
    for (std::size_t i = 0; i < contents.size(); ++i) {
        const Table& table = tables.all()[i];
        const auto room = table.resize(contents[i].size() / table.row.size());
        std::ranges::copy(contents[i].first(std::min(room.size(), contents[i].size())), room.begin());
    }
    return {};
}

}  // namespace backlot
