#pragma once

#include "app/cli/arguments.h"

#include <fstream>

namespace backlot::cli {

/// Streams the frames that --trace, --trace-every and --trace-from ask for. Without --trace it does nothing.
class TraceFile {
public:
    explicit TraceFile(const Arguments& arguments);

    Result<> add(const Assets& assets, const World& world);

    /// Whether all so far has reached the file.
    Result<> flush();

private:
    const Arguments& arguments_;
    std::ofstream out_;
    std::string rows_;
};

}  // namespace backlot::cli
