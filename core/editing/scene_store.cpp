#include "core/editing/scene_store.h"

#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "core/scene/text_encoding.h"

namespace backlot::edit {
namespace {

namespace fs = std::filesystem;

std::string bytesOf(const fs::path& file) {
    return readWholeFile(file, kMaxSceneBytes).value_or("");
}

Hash hashOf(std::string_view bytes) {
    return hashBytes(std::as_bytes(std::span(bytes)));
}

/// Outside its strings, JSON has a slash nowhere else.
bool holdsComments(std::string_view text) {
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '/' && !inString) {
            return true;
        }
        inString = inString != (text[i] == '"');
        i += inString && text[i] == '\\' ? 1 : 0;
    }
    return false;
}

}  // namespace

SceneStore::SceneStore(fs::path file) : file_(std::move(file)) {
    acknowledge();
}

bool SceneStore::canSaveInPlace() const {
    return isSceneFile(file_);
}

SceneStore::Stamp SceneStore::stampNow() const {
    std::error_code ignored;
    return {fs::last_write_time(file_, ignored), fs::file_size(file_, ignored)};
}

bool SceneStore::changedOnDisk() const {
    return canSaveInPlace() && stampNow() != stamp_ && hashOf(bytesOf(file_)) != hash_;
}

void SceneStore::acknowledge() {
    if (canSaveInPlace()) {
        stamp_ = stampNow();
        const std::string bytes = bytesOf(file_);
        hash_ = hashOf(bytes);
        hasComments_ = holdsComments(decodeText(bytes));
    }
}

Result<bool> SceneStore::save(Document& document, const fs::path& file) {
    if (!isSceneFile(file)) {
        return failure(
            Error{file.string(), {}, "a scene's name must end in " + std::string(kSceneExtension)});
    }
    if (file == file_ && !document.modified() && !changedOnDisk()) {
        return false;
    }
    const std::string text = sceneTextFor(document.scene(), file);
    const bool differs = text != bytesOf(file);
    if (const Result<> written = differs ? replaceFile(file, text) : Result<>(); !written) {
        return failure(written.error());
    }
    file_ = file;
    acknowledge();
    document.markSaved();
    return differs;
}

fs::path autosaveOf(const fs::path& file) {
    return fs::path(file) += ".autosave";
}

}  // namespace backlot::edit
