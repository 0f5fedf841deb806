#include "core/schema/snapshot.h"

#include <fmt/core.h>

#include <cstring>

namespace backlot {
namespace {

template <class T>
T load(const std::byte* at) {
    T value;
    std::memcpy(static_cast<void*>(&value), at, sizeof value);
    return value;
}

std::int64_t loadInteger(const Field& field, const std::byte* at) {
    const bool isSigned = field.type == FieldType::Signed;
    switch (field.elementSize) {
    case 1:
        return isSigned ? std::int64_t{load<std::int8_t>(at)} : std::int64_t{load<std::uint8_t>(at)};
    case 2:
        return isSigned ? std::int64_t{load<std::int16_t>(at)} : std::int64_t{load<std::uint16_t>(at)};
    case 4:
        return isSigned ? std::int64_t{load<std::int32_t>(at)} : std::int64_t{load<std::uint32_t>(at)};
    default:
        return load<std::int64_t>(at);
    }
}

double loadNumber(const Field& field, const std::byte* at) {
    if (field.type != FieldType::Real) {
        return static_cast<double>(loadInteger(field, at));
    }
    return field.elementSize == sizeof(float) ? load<float>(at) : load<double>(at);
}

}  // namespace

Value readField(const Field& field, const void* record) {
    const std::byte* at = static_cast<const std::byte*>(record) + field.offset;
    if (field.type == FieldType::Bytes || field.type == FieldType::Record) {
        return {};
    }
    if (field.count > 1) {
        std::vector<double> numbers(field.count);
        for (std::size_t i = 0; i < field.count; ++i) {
            numbers[i] = loadNumber(field, at + i * field.elementSize);
        }
        return numbers;
    }
    switch (field.type) {
    case FieldType::Bool:
        return loadInteger(field, at) != 0;
    case FieldType::Real:
        return loadNumber(field, at);
    case FieldType::Enum: {
        const auto index = static_cast<std::size_t>(loadInteger(field, at));
        return index < field.enumKeys().size() ? Value(Keyword{field.enumKeys()[index]}) : Value();
    }
    case FieldType::Entity: {
        const auto id = load<EntityId>(at);
        return id ? Value(id) : Value();
    }
    default:
        return loadInteger(field, at);
    }
}

void Snapshot::add(std::string key, Value value, Unit unit, std::string_view help) {
    entries.push_back({std::move(key), std::move(value), unit, help});
}

void Snapshot::addFields(const RecordType& type, const void* record, const std::string& prefix) {
    for (const Field& field : type.fields) {
        const std::string key = prefix + toKey(field.name);
        if (field.type == FieldType::Record) {
            for (std::size_t i = 0; i < field.count; ++i) {
                addFields(*field.record,
                          static_cast<const std::byte*>(record) + field.offset + i * field.elementSize,
                          field.count > 1 ? fmt::format("{}_{}_", key, i) : key + "_");
            }
        } else if (field.type != FieldType::Bytes) {
            add(key, readField(field, record), field.unit, field.help);
        }
    }
}

const Entry* Snapshot::find(std::string_view key) const {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? nullptr : &*found;
}

std::string formatNumber(double number, Unit unit, int decimals) {
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    if (text == "-0") {
        text = "0";
    }
    const std::string_view symbol = symbolOf(unit);
    return fmt::format("{}{}{}", text, symbol.empty() || unit == Unit::Degrees ? "" : " ", symbol);
}

}  // namespace backlot
