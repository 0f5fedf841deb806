#pragma once

#include "core/base/hash.h"
#include "core/editing/document.h"

namespace backlot::edit {

/// The file that a document is saved to, and what was in it when it was last read or written.
class SceneStore {
public:
    /// `file` is empty for a new scene, and may be a map that was imported. Make this before reading the
    /// file, so that no change can slip in between.
    explicit SceneStore(std::filesystem::path file = {});

    const std::filesystem::path& file() const { return file_; }
    /// False for a new scene or an import, which need a name of their own first.
    bool canSaveInPlace() const;
    /// A save would drop them.
    bool hasComments() const { return hasComments_; }

    /// Whether another program has changed or removed the file. It reads the file only if its time or size
    /// differs.
    bool changedOnDisk() const;
    /// Takes what is on disk now as known.
    void acknowledge();

    /// Returns whether it wrote: a file that already holds the document is left alone. A failure leaves the
    /// old file whole, and the document as it was.
    Result<bool> save(Document& document, const std::filesystem::path& file);

private:
    struct Stamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    Stamp stampNow() const;

    std::filesystem::path file_;
    Stamp stamp_;
    Hash hash_ = 0;
    bool hasComments_ = false;
};

/// "town.scene.json.autosave", beside the file.
std::filesystem::path autosaveOf(const std::filesystem::path& file);

}  // namespace backlot::edit
