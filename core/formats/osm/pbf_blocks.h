#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <iosfwd>
#include <vector>

// The framing of a PBF file, read only to tell at which byte a file is cut short or damaged.

namespace backlot::osm {

struct PbfBlock {
    std::int64_t offset = 0;
    std::int64_t size = 0;
};

/// At least one block, unless the stream is empty.
Result<std::vector<PbfBlock>> listPbfBlocks(std::istream& stream);

std::string readBlock(std::istream& stream, PbfBlock block);

}  // namespace backlot::osm
