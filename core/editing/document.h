#pragma once

#include "core/editing/change.h"

#include <functional>

namespace backlot::edit {

/// A scene with its undo history. Each state is a scene that never changes, so other threads may hold one.
class Document {
public:
    explicit Document(std::shared_ptr<const Scene> scene) : scene_(std::move(scene)) {}

    const Scene& scene() const { return *scene_; }
    const std::shared_ptr<const Scene>& snapshot() const { return scene_; }

    /// One named undo step. Returns whether anything changed. An edit that would pass a limit of the scene
    /// file is refused whole.
    Result<bool> edit(std::string name, const std::function<void(Scene&)>& change);

    // These names are empty when there is no such step.
    std::string undoName() const { return done_ > 0 ? steps_[done_ - 1].name : ""; }
    std::string redoName() const { return done_ < steps_.size() ? steps_[done_].name : ""; }
    void undo();
    void redo();

    /// Whether it differs from its file. Undoing back to the last save clears this.
    bool modified() const { return savedAt_ != done_; }
    void markSaved() { savedAt_ = done_; }
    /// For a scene that no file holds: one that was recovered, or whose file has changed.
    void markUnsaved() { savedAt_.reset(); }

private:
    struct Step {
        std::string name;
        std::unique_ptr<Change> change;
    };

    void exchange(Step& step);

    std::shared_ptr<const Scene> scene_;
    std::vector<Step> steps_;
    std::size_t done_ = 0;
    std::optional<std::size_t> savedAt_ = 0;
};

}  // namespace backlot::edit
