#pragma once

#include "core/base/hash.h"

namespace backlot::cli {

/// "backlot-cli 1.2.3"
std::string versionText();

/// Differs between builds that may step a world differently.
Hash buildHash();

}  // namespace backlot::cli
