#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <string_view>

namespace backlot {

/// Whether the name ends so, in any letter case. `ending` is in lower case.
bool hasEnding(const std::filesystem::path& file, std::string_view ending);

/// Refuses what is missing, empty, or not a plain file.
Result<> checkReadable(const std::filesystem::path& file);

Result<std::string> readWholeFile(const std::filesystem::path& file, std::uintmax_t maxBytes);

/// Writes beside the file and then renames, so that a failure or a kill leaves the old file whole.
Result<> replaceFile(const std::filesystem::path& file, std::string_view bytes);

/// Why the last read or write of a stream failed: "cannot be written: No space left on device".
Error streamError(const std::filesystem::path& file, std::string_view participle);

}  // namespace backlot
