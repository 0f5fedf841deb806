#include "app/cli/trace_file.h"

#include "core/scene/files.h"
#include "core/scene/trace.h"

namespace backlot::cli {

TraceFile::TraceFile(const Arguments& arguments) : arguments_(arguments) {
    if (!arguments.trace.empty()) {
        out_.open(arguments.trace, std::ios::binary);
        out_ << traceHeader();
    }
}

Result<> TraceFile::add(const Assets& assets, const World& world) {
    const Frame since = world.frame - arguments_.traceFrom;
    if (arguments_.trace.empty() || since < 0 || since % arguments_.traceEvery != 0) {
        return {};
    }
    rows_.clear();
    appendTraceRows(rows_, assets, world.frame, posesIn(assets, world));
    out_ << rows_;
    return out_ ? Result<>() : flush();
}

Result<> TraceFile::flush() {
    if (!arguments_.trace.empty() && !out_.flush()) {
        return failure(streamError(arguments_.trace, "written"));
    }
    return {};
}

}  // namespace backlot::cli
