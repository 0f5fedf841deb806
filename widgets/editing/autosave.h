#pragma once

#include "core/scene/scene.h"

#include <future>

class QLockFile;

namespace backlot::ui {

/// Unsaved work that a program left behind.
struct Leftover {
    std::filesystem::path autosave;
    std::filesystem::path file;  ///< That it belongs to; empty for a scene that was never saved.
};

/// Those that no running program is still writing. With a file, only its own.
std::vector<Leftover> findLeftovers(const std::optional<std::filesystem::path>& file = {});
void discard(const Leftover& leftover);

/// The copy of one document's unsaved work: beside its file, or where that cannot be, in the user's own
/// folder.
class Autosave {
public:
    Autosave();
    ~Autosave();

    /// Removes the copy, and keeps the next for that file.
    void restart(const std::filesystem::path& file);
    /// Goes on with a copy that has been recovered.
    void adopt(const Leftover& leftover);

    /// Writes on another thread. Returns the error of the write before it, if that failed.
    Result<> write(std::shared_ptr<const Scene> scene);
    /// Waits for the write under way.
    Result<> flush();
    /// The outcome of a write that has ended, once. It never waits.
    Result<> poll();

private:
    bool claim(const std::filesystem::path& autosave);

    Leftover own_;
    std::unique_ptr<QLockFile> lock_;  ///< Null until there is a copy.
    std::future<Result<>> writing_;
};

}  // namespace backlot::ui
