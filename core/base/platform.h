#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"

#include <filesystem>
#include <functional>
#include <vector>

// All that the standard library cannot ask of the system. A port rewrites platform.cpp and nothing else.

namespace backlot {

/// Waits until a file's bytes, or a folder's names, are on the disk. On failure errno says why.
bool flushToDisk(const std::filesystem::path& path);

/// Where this program's own bytes can be read.
std::filesystem::path ownProgram();

struct Allowance {
    unsigned seconds = 0;
    std::size_t bytes = 0;  ///< Beyond what the process holds already.
};

/// Runs `work` in a copy of this process and returns its answer, so that a library's crash, endless loop or
/// greed is only an error. Nothing else that it changes is kept, and it has no other threads.
Result<std::vector<std::byte>> runApart(const std::function<std::vector<std::byte>()>& work,
                                        Allowance allowance, const Progress& progress);

}  // namespace backlot
