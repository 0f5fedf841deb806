#include "core/base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace backlot {

Hash hashBytes(std::span<const std::byte> bytes, Hash before) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), before);
}

std::string hashText(Hash hash) {
    return fmt::format("{:016x}", hash);
}

}  // namespace backlot
