#pragma once

#include <span>
#include <string>
#include <string_view>

namespace backlot {

/// The user's text in quotes, cut short if it is long.
std::string inQuotes(std::string_view text);

/// "a, b or c".
std::string listOfChoices(std::span<const std::string> choices);

/// The word of `known` that takes the fewest edits to reach; `known` is not empty.
const std::string& nearestWord(std::string_view word, std::span<const std::string> known);

/// `; did you mean "speed"?` if a known word is near enough to be a slip, and otherwise nothing.
std::string didYouMean(std::string_view word, std::span<const std::string> known);

}  // namespace backlot
