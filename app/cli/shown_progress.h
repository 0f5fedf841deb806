#pragma once

#include "core/base/progress.h"

#include <thread>

namespace backlot::cli {

/// Tells on stderr how work is going, once it has taken a while.
class ShownProgress {
public:
    ShownProgress();

    Progress& progress() { return progress_; }

private:
    Progress progress_;
    std::jthread teller_;
};

}  // namespace backlot::cli
