#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace backlot {

inline bool isAnyOf(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

/// All of the text as one finite number, in any locale. It may have spaces round it, and a plus sign.
template <class Number = double>
std::optional<Number> numberIn(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    text.remove_suffix(text.size() - (text.find_last_not_of(' ') + 1));
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool whole = error == std::errc() && end == text.data() + text.size();
    return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace backlot
