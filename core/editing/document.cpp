#include "core/editing/document.h"

#include "core/editing/limits.h"

namespace backlot::edit {

Result<bool> Document::edit(std::string name, const std::function<void(Scene&)>& change) {
    Scene before = *scene_;
    auto after = std::make_shared<Scene>(*scene_);
    change(*after);
    if (const Result<> within = checkLimits(*after); !within) {
        return failure(within.error());
    }
    std::unique_ptr<Change> difference = Change::between(before, *after);
    if (!difference) {
        return false;
    }
    if (savedAt_ > done_) {
        savedAt_.reset();
    }
    steps_.resize(done_++);
    steps_.push_back({std::move(name), std::move(difference)});
    scene_ = std::move(after);
    return true;
}

void Document::undo() {
    if (done_ > 0) {
        exchange(steps_[--done_]);
    }
}

void Document::redo() {
    if (done_ < steps_.size()) {
        exchange(steps_[done_++]);
    }
}

void Document::exchange(Step& step) {
    auto scene = std::make_shared<Scene>(*scene_);
    step.change->exchange(*scene);
    scene_ = std::move(scene);
}

}  // namespace backlot::edit
