#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace backlot {

using Hash = std::uint64_t;

/// Pass an earlier hash as `before` to hash several pieces in turn.
Hash hashBytes(std::span<const std::byte> bytes, Hash before = 0);

/// Sixteen hexadecimal digits.
std::string hashText(Hash hash);

}  // namespace backlot
