#pragma once

#include "core/base/named_enum.h"
#include "core/schema/field.h"

#include <algorithm>

namespace backlot {

/// One member of a record of tuning, with the range that it may be set within.
template <class Tuning>
struct Term {
    Field field;
    float Tuning::*member = nullptr;
    double least = 0;
    double most = 0;

    /// "push_from_ahead"
    std::string key() const { return toKey(field.name); }
};

template <class Tuning, std::size_t Count>
constexpr std::array<Field, Count> fieldsOf(const std::array<Term<Tuning>, Count>& terms) {
    std::array<Field, Count> fields;
    std::ranges::transform(terms, fields.begin(), &Term<Tuning>::field);
    return fields;
}

/// Null if no term has this key.
template <class Tuning>
const Term<Tuning>* findTerm(std::span<const Term<Tuning>> terms, std::string_view key) {
    const auto found = std::ranges::find(terms, key, &Term<Tuning>::key);
    return found != terms.end() ? &*found : nullptr;
}

}  // namespace backlot

/// The rest is as for FIELD.
#define TERM(Tuning, member, least, most, ...)                                                               \
    ::backlot::Term<Tuning> {                                                                                \
        FIELD(Tuning, member, __VA_ARGS__), &Tuning::member, least, most                                     \
    }
