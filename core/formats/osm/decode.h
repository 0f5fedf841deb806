#pragma once

#include "core/formats/osm/extract.h"

#include <osmium/io/file.hpp>

namespace backlot::osm {

/// Keeps what the import needs of a file's objects. Throws whatever osmium throws.
Result<Extract> decode(const osmium::io::File& file, Progress& progress);

tl::unexpected<Error> overLimit(std::uintmax_t most, std::string_view what);

}  // namespace backlot::osm
