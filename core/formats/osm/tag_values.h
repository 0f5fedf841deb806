#pragma once

#include "core/base/words.h"

#include <optional>
#include <string_view>
#include <vector>

// The values of tags, in the spellings that mappers use. None depends on the locale.

namespace backlot::osm {

/// Whether a tag such as `bridge` is there and not "no".
bool isSet(std::string_view value);

/// The parts between separators, without spaces round them.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The number that the text starts with: 2 for "2;3", 2.5 for "2,5".
std::optional<double> parseNumber(std::string_view text);

/// Metres, from "12", "12.5 m", "40 ft" or 12'6".
std::optional<double> parseLength(std::string_view text);

/// Metres a second, from "50", "50 km/h", "30 mph", "5 knots", "walk", "none", "DE:urban" or "DE:zone30".
std::optional<double> parseSpeed(std::string_view text);

}  // namespace backlot::osm
