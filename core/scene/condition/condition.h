#pragma once

#include "core/scene/trace.h"

// The language of expectations, as in "car.speed < 15 and not car.tier == far".

namespace backlot {

/// ID.COLUMN, or ID.SNAPSHOT.FIELD.
struct ValuePath {
    std::string spelling;  ///< As it was written.
    std::string entity;
    std::optional<TraceColumn> column;
    std::string snapshot;
    std::string field;
};

struct Literal {
    Value value;
    std::string spelling;  ///< An id may look like a number.
};

using Operand = std::variant<Literal, ValuePath>;

enum class Relation : std::uint8_t { Equal, Unequal, Less, AtMost, Greater, AtLeast };

struct Comparison {
    Operand left;
    Relation relation = Relation::Equal;
    Operand right;
};

struct Condition {
    enum class Form : std::uint8_t { Comparison, Not, And, Or };

    Form form = Form::Comparison;
    Comparison comparison;
    std::vector<Condition> parts;  ///< Of the other forms.
};

/// Errors give the column, counted from 1.
Result<Condition> parseCondition(std::string_view text);

/// In the order in which they are written.
std::vector<const ValuePath*> pathsIn(const Condition& condition);

using ValueSource = std::function<Value(const ValuePath&)>;

/// A comparison with an absent value is false.
bool holds(const Condition& condition, const ValueSource& valueOf);

/// The value at this frame, with entities as their names; absent if there is no such entity or field.
Value valueAt(const Assets& assets, const World& world, const ValuePath& path);

/// Words that differ only in letter case, underscores and spaces are the same.
bool sameKeyword(std::string_view a, std::string_view b);

}  // namespace backlot
