#include "core/base/error.h"

#include <algorithm>

namespace backlot {

std::string Error::text() const {
    std::string line;
    for (const std::string* part : {&file, &place, &cause}) {
        if (!part->empty()) {
            line += (line.empty() ? "" : ": ") + *part;
        }
    }
    // Names and causes may quote the input, which may hold line breaks.
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

}  // namespace backlot
