#pragma once

#include "core/schema/field.h"

#include <string>
#include <variant>
#include <vector>

namespace backlot {

/// One of a fixed set of words, such as an enum's value, in the form of toKey.
struct Keyword {
    std::string key;

    bool operator==(const Keyword&) const = default;
};

/// A field's value apart from its record. `monostate` is an absent value.
using Value = std::variant<std::monostate, bool, std::int64_t, double, Keyword, std::string, EntityId,
                           std::vector<double>>;

struct Entry {
    std::string key;
    Value value;
    Unit unit = Unit::None;
    std::string_view help;
};

/// One named aspect of an entity at one frame: what the inspector shows and conditions read.
struct Snapshot {
    std::string name;
    std::vector<Entry> entries;

    void add(std::string key, Value value, std::string_view help) {
        add(std::move(key), std::move(value), Unit::None, help);
    }
    void add(std::string key, Value value, Unit unit, std::string_view help);

    /// Adds every field of a record. The fields of a nested record follow its name and an underscore.
    void addFields(const RecordType& type, const void* record, const std::string& prefix = {});
    template <class Record>
    void addFields(const Record& record) {
        addFields(Record::kType, &record);
    }

    const Entry* find(std::string_view key) const;
};

template <class Record>
Snapshot snapshotOf(std::string name, const Record& record) {
    Snapshot snapshot{std::move(name)};
    snapshot.addFields(record);
    return snapshot;
}

/// The value of a field that is neither bytes nor a nested record.
Value readField(const Field& field, const void* record);

/// "13.9 m/s": a number for people, to at most `decimals` places.
std::string formatNumber(double number, Unit unit, int decimals = 2);

}  // namespace backlot
