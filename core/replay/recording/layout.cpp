#include "core/replay/recording/layout.h"

#include "core/replay/recording/plain_data.h"
#include "core/replay/row_owner.h"

#include <bit>
#include <utility>

namespace backlot::recording {
namespace {

using Span = std::span<const std::byte>;

// In the orders of FieldType and of Unit. Files have these words, so they stay as they are.
constexpr std::array<std::string_view, 8> kTypes{"bool", "signed", "unsigned", "real",
                                                 "enum", "entity", "record",   "bytes"};
constexpr std::array<std::string_view, 9> kUnitSymbols{"",        "m",  "s",     "m/s", "m/s2",
                                                       "degrees", "kg", "frame", "lane"};

/// Each list of keys is written once, in `enums`.
Json describe(const Field& field, Json::Array& enums) {
    Json::Object json{
        {"name", toKey(field.name)}, {"type", kTypes.at(static_cast<std::size_t>(field.type))},
        {"offset", field.offset},    {"size", field.elementSize},
        {"count", field.count},      {"unit", kUnitSymbols.at(static_cast<std::size_t>(field.unit))},
        {"help", field.help}};
    if (field.enumKeys) {
        const Json keys = Json::Array(field.enumKeys().begin(), field.enumKeys().end());
        const std::size_t index = std::ranges::find(enums, keys) - enums.begin();
        enums.resize(std::max(enums.size(), index + 1), keys);
        json.emplace_back("enum", index);
    }
    if (field.record) {
        Json::Array fields;
        for (const Field& inner : field.record->fields) {
            fields.push_back(describe(inner, enums));
        }
        json.emplace_back("fields", std::move(fields));
    }
    return json;
}

// A file may be damaged or made up, so these give an empty value for whatever is missing.

std::string_view textAt(const Json& object, std::string_view key) {
    const Json* found = object.find(key);
    return found && found->as<std::string>() ? std::string_view(*found->as<std::string>())
                                             : std::string_view();
}

std::size_t sizeAt(const Json& object, std::string_view key) {
    const Json* found = object.find(key);
    return found && found->as<std::int64_t>() ? static_cast<std::uint32_t>(*found->as<std::int64_t>()) : 0;
}

std::span<const Json> itemsOf(const Json* list) {
    return list && list->as<Json::Array>() ? std::span<const Json>(*list->as<Json::Array>())
                                           : std::span<const Json>();
}

template <class T>
T numberAt(Span bytes, std::size_t offset) {
    T number{};
    if (offset + sizeof number <= bytes.size()) {
        std::memcpy(&number, &bytes[offset], sizeof number);
    }
    return number;
}

struct StoredTable {
    const Json* row;
    Bytes bytes;

    std::size_t rowSize() const {
        return std::max<std::size_t>(sizeAt(*row, "size") * sizeAt(*row, "count"), 1);
    }
    std::size_t rows() const { return bytes.size() / rowSize(); }
    Span rowAt(std::size_t index) const { return Span(bytes).subspan(index * rowSize(), rowSize()); }
    bool ownedBy(RowOwner owner) const { return textAt(*row, "owner") == keyOf(owner); }
};

class Reader {
public:
    Reader(Span saved, const Json& layout, const Translator& words)
        : enums_(itemsOf(layout.find("enums"))), words_(words) {
        for (const Json& row : itemsOf(layout.find("tables"))) {
            takeList<std::byte>(saved);  // The short form of its layout.
            tables_.push_back({&row, takeList<std::byte>(saved)});
        }
    }

    std::vector<Snapshot> of(EntityId entity) const {
        const std::optional<std::size_t> slot = rowNaming(named("vehicles"), entity);
        const std::optional<std::size_t> unit = rowOfUnit(entity);
        std::vector<Snapshot> snapshots;
        for (const StoredTable& table : tables_) {
            std::optional<std::size_t> row;
            if (table.ownedBy(RowOwner::World)) {
                row = !entity && table.rows() == 1 ? std::optional<std::size_t>(0) : std::nullopt;
            } else if (table.ownedBy(RowOwner::Named)) {
                row = rowNaming(&table, entity);
            } else if (!table.ownedBy(RowOwner::TaskStack)) {
                row = table.ownedBy(RowOwner::UnitRow) ? unit : slot;
            }
            if (row && *row < table.rows()) {
                addRow(table, *row, snapshots);
            }
        }
        return snapshots;
    }

private:
    /// Columns of plain values share one snapshot.
    void addRow(const StoredTable& table, std::size_t row, std::vector<Snapshot>& snapshots) const {
        const std::string name(table.row->find("fields") ? textAt(*table.row, "name") : "values");
        auto snapshot = std::ranges::find(snapshots, name, &Snapshot::name);
        snapshot = snapshot != snapshots.end() ? snapshot : snapshots.insert(snapshot, Snapshot{name});
        add(*snapshot, *table.row, table.rowAt(row),
            table.row->find("fields") ? "" : std::string(textAt(*table.row, "name")));
    }

    const StoredTable* named(std::string_view name) const {
        const auto found =
            std::ranges::find(tables_, name, [](const StoredTable& one) { return textAt(*one.row, "name"); });
        return found != tables_.end() ? &*found : nullptr;
    }

    std::optional<std::size_t> rowNaming(const StoredTable* table, EntityId entity) const {
        for (std::size_t row = 0; table && entity && row < table->rows(); ++row) {
            if (words_.entity(numberAt<std::uint64_t>(table->rowAt(row), sizeAt(*table->row, "owner_at"))) ==
                entity) {
                return row;
            }
        }
        return std::nullopt;
    }

    std::optional<std::size_t> rowOfUnit(EntityId unit) const {
        const StoredTable* crowds = named("unit_crowd");
        const StoredTable* serials = named("unit_serial");
        for (std::size_t row = 0;
             crowds && serials && unit.kind() == EntityKind::Unit && row < serials->rows(); ++row) {
            if (numberAt<std::uint32_t>(serials->bytes, 4 * row) == unit.serial() &&
                numberAt<std::uint16_t>(crowds->bytes, 2 * row) == unit.source()) {
                return row;
            }
        }
        return std::nullopt;
    }

    Value valueOf(const Json& json, Field field, Span bytes) const {
        if (field.type == FieldType::Entity) {
            const EntityId entity = words_.entity(numberAt<std::uint64_t>(bytes, 0));
            return entity ? Value(entity) : Value();
        }
        const bool isEnum = field.type == FieldType::Enum;
        field.type = isEnum ? FieldType::Unsigned : field.type;
        Value value = readField(field, bytes.data());
        if (const auto* index = isEnum ? std::get_if<std::int64_t>(&value) : nullptr) {
            const std::size_t list = sizeAt(json, "enum");
            const std::span<const Json> keys = itemsOf(list < enums_.size() ? &enums_[list] : nullptr);
            const auto* key =
                std::cmp_less(*index, keys.size()) && *index >= 0 ? keys[*index].as<std::string>() : nullptr;
            return key ? Value(Keyword{*key}) : Value();
        }
        return value;
    }

    void add(Snapshot& snapshot, const Json& json, Span record, const std::string& key) const {
        const auto indexIn = [&](const auto& words, const char* of) {
            return std::ranges::find(words, textAt(json, of)) - words.begin();
        };
        const Field field{.elementSize = sizeAt(json, "size"),
                          .count = sizeAt(json, "count"),
                          .type = static_cast<FieldType>(indexIn(kTypes, "type"))};
        const std::size_t offset = sizeAt(json, "offset");
        if (field.size() == 0 || offset + field.size() > record.size() || field.type >= FieldType::Bytes) {
            return;
        }
        const Span bytes = record.subspan(offset, field.size());
        for (std::size_t i = 0; field.type == FieldType::Record && i < field.count; ++i) {
            const std::string prefix =
                key + (field.count > 1 ? "_" + std::to_string(i) : "") + (key.empty() ? "" : "_");
            for (const Json& inner : itemsOf(json.find("fields"))) {
                add(snapshot, inner, bytes.subspan(i * field.elementSize, field.elementSize),
                    prefix + std::string(textAt(inner, "name")));
            }
        }
        const std::size_t least = field.type == FieldType::Real ? 4 : 1;
        if (field.type != FieldType::Record && std::has_single_bit(field.elementSize) &&
            field.elementSize >= least && field.elementSize <= 8) {
            // Another build numbers its lanes otherwise.
            const auto unit = static_cast<Unit>(indexIn(kUnitSymbols, "unit"));
            snapshot.add(key, valueOf(json, field, bytes), unit < Unit::Lane ? unit : Unit::None,
                         textAt(json, "help"));
        }
    }

    std::span<const Json> enums_;
    const Translator& words_;
    std::vector<StoredTable> tables_;
};

}  // namespace

Json::Object layoutOfWorld() {
    Json::Array enums;
    Json::Array rows;
    World world;
    for (const Tables tables = world.tables(); const Table& table : tables.all()) {
        Json::Object row = *describe(table.row, enums).as<Json::Object>();
        row.emplace_back("owner", keyOf(rowOwnerOf(table)));
        row.emplace_back("owner_at", offsetOfName(table.row).value_or(0));
        rows.emplace_back(std::move(row));
    }
    return {{"tables", std::move(rows)}, {"enums", std::move(enums)}};
}

std::vector<Snapshot> snapshotsIn(std::span<const std::byte> saved, const Json& layout,
                                  const Translator& words, EntityId entity) {
    return Reader(saved, layout, words).of(entity);
}

}  // namespace backlot::recording
