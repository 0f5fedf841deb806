#pragma once

#include <cstdint>
#include <string>

namespace backlot::fuzz {

/// One change of a kind that mostly leaves JSON and XML well-formed, so that it gets past the parser: a
/// number made extreme or moved a little, a quoted word swapped for another, or a line lost, repeated or
/// moved.
std::string damagedText(std::string text, std::uint32_t seed);

/// A few bytes overwritten, or the end cut off.
std::string damagedBytes(std::string bytes, std::uint32_t seed);

}  // namespace backlot::fuzz
