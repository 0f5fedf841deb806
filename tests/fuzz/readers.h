#pragma once

#include "core/base/error.h"

#include <span>
#include <vector>

namespace backlot::fuzz {

/// One of the product's own readers, as a function of bytes.
struct Reader {
    std::string_view name;
    /// Sound inputs to start from.
    std::vector<std::string> (*inputs)();
    /// An error is a fine outcome. A crash, a hang or an exception is a fault.
    Result<> (*read)(std::string_view bytes);
};

std::span<const Reader> readers();
/// Throws if there is none.
const Reader& readerNamed(std::string_view name);

}  // namespace backlot::fuzz
