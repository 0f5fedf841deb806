#include "app/cli/version.h"

#include "core/base/platform.h"
#include "core/scene/files.h"

namespace backlot::cli {

std::string versionText() {
    return "backlot-cli " BACKLOT_VERSION;
}

Hash buildHash() {
    // Where the system does not offer the program's own bytes, the version must serve.
    const std::string program = readWholeFile(ownProgram(), std::uintmax_t{1} << 30).value_or(versionText());
    return hashBytes(std::as_bytes(std::span(program)));
}

}  // namespace backlot::cli
