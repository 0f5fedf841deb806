#include "core/scene/condition/condition.h"
#include "core/scene/text_encoding.h"

namespace backlot {
namespace {

std::optional<double> numberOf(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*whole);
    }
    const auto* real = std::get_if<double>(&value);
    return real ? std::optional(*real) : std::nullopt;
}

/// Many fields are floats, and a field that holds 13.9 must equal the 13.9 of a condition.
std::partial_ordering orderOf(double a, double b) {
    const bool isFloat = a == static_cast<float>(a) || b == static_cast<float>(b);
    const bool bothWhole = a == std::floor(a) && b == std::floor(b);
    return isFloat && !bothWhole ? static_cast<float>(a) <=> static_cast<float>(b) : a <=> b;
}

std::string_view textOf(const Literal& side) {
    if (const auto* keyword = std::get_if<Keyword>(&side.value)) {
        return keyword->key;
    }
    const auto* text = std::get_if<std::string>(&side.value);
    return text ? *text : side.spelling;
}

template <class T>
bool eitherIs(const Literal& a, const Literal& b) {
    return std::holds_alternative<T>(a.value) || std::holds_alternative<T>(b.value);
}

bool equal(const Literal& a, const Literal& b) {
    if (eitherIs<Keyword>(a, b)) {
        return sameKeyword(textOf(a), textOf(b));
    }
    return eitherIs<std::string>(a, b) ? textOf(a) == textOf(b) : a.value == b.value;
}

bool satisfies(Relation relation, std::partial_ordering order) {
    switch (relation) {
    case Relation::Equal:
        return std::is_eq(order);
    case Relation::Unequal:
        return std::is_neq(order);
    case Relation::Less:
        return std::is_lt(order);
    case Relation::AtMost:
        return std::is_lteq(order);
    case Relation::Greater:
        return std::is_gt(order);
    default:
        return std::is_gteq(order);
    }
}

bool holds(const Comparison& comparison, const ValueSource& valueOf) {
    const auto resolve = [&](const Operand& operand) {
        const auto* path = std::get_if<ValuePath>(&operand);
        return path ? Literal{valueOf(*path)} : std::get<Literal>(operand);
    };
    const Literal left = resolve(comparison.left);
    const Literal right = resolve(comparison.right);
    if (eitherIs<std::monostate>(left, right)) {
        return false;
    }
    if (const auto a = numberOf(left.value), b = numberOf(right.value); a && b) {
        return satisfies(comparison.relation, orderOf(*a, *b));
    }
    return comparison.relation == (equal(left, right) ? Relation::Equal : Relation::Unequal);
}

}  // namespace

bool sameKeyword(std::string_view a, std::string_view b) {
    const auto plain = [](std::string_view word) {
        std::string letters = lowerCase(word);
        std::erase_if(letters, [](char c) { return c == '_' || c == ' '; });
        return letters;
    };
    return plain(a) == plain(b);
}

bool holds(const Condition& condition, const ValueSource& valueOf) {
    const auto partHolds = [&](const Condition& part) { return holds(part, valueOf); };
    switch (condition.form) {
    case Condition::Form::Not:
        return std::ranges::none_of(condition.parts, partHolds);
    case Condition::Form::And:
        return std::ranges::all_of(condition.parts, partHolds);
    case Condition::Form::Or:
        return std::ranges::any_of(condition.parts, partHolds);
    default:
        return holds(condition.comparison, valueOf);
    }
}

}  // namespace backlot
