#include "widgets/editing/autosave.h"

#include "core/editing/scene_store.h"
#include "core/scene/scene_file.h"
#include "widgets/theme/parts.h"

#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace backlot::ui {
namespace {

namespace fs = std::filesystem;

/// A map from each autosave to its file, so that a launch finds them wherever they are.
constexpr const char* kListKey = "autosaves";

fs::path ownFolder() {
    const QString folder =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/backlot/autosave";
    QDir().mkpath(folder);
    return folder.toStdString();
}

fs::path fullPathOf(const fs::path& file) {
    std::error_code ignored;
    return file.empty() ? file : fs::weakly_canonical(fs::absolute(file, ignored), ignored);
}

/// A lock whose program has died counts as free, however young it is, and a living one never does.
std::unique_ptr<QLockFile> tryLocking(const fs::path& autosave) {
    const std::string name = hashText(hashBytes(std::as_bytes(std::span(autosave.native())))) + ".lock";
    auto lock = std::make_unique<QLockFile>(qt((ownFolder() / name).string()));
    lock->setStaleLockTime(0);
    return lock->tryLock(0) || lock->error() != QLockFile::LockFailedError ? std::move(lock) : nullptr;
}

void setListed(const Leftover& leftover, bool listed) {
    QSettings settings;
    QVariantMap list = settings.value(kListKey).toMap();
    if (listed) {
        list[qt(leftover.autosave.string())] = qt(leftover.file.string());
    } else {
        list.remove(qt(leftover.autosave.string()));
    }
    settings.setValue(kListKey, list);
    settings.sync();
}

}  // namespace

std::vector<Leftover> findLeftovers(const std::optional<fs::path>& file) {
    std::map<fs::path, fs::path> known;
    const QVariantMap list = QSettings().value(kListKey).toMap();
    for (const auto& [autosave, owner] : list.asKeyValueRange()) {
        known[autosave.toStdString()] = owner.toString().toStdString();
    }
    if (file && !file->empty()) {
        known[edit::autosaveOf(fullPathOf(*file))] = fullPathOf(*file);
    }
    std::vector<Leftover> found;
    for (const auto& [autosave, owner] : known) {
        std::error_code ignored;
        if ((!file || owner == fullPathOf(*file)) && fs::exists(autosave, ignored) && tryLocking(autosave)) {
            found.push_back({autosave, owner});
        }
    }
    return found;
}

void discard(const Leftover& leftover) {
    std::error_code ignored;
    fs::remove(leftover.autosave, ignored);
    setListed(leftover, false);
}

Autosave::Autosave() = default;
Autosave::~Autosave() = default;

void Autosave::restart(const fs::path& file) {
    flush();
    if (lock_) {
        discard(own_);
        lock_.reset();
    }
    own_ = {{}, fullPathOf(file)};
}

void Autosave::adopt(const Leftover& leftover) {
    restart(leftover.file);
    claim(leftover.autosave);
}

bool Autosave::claim(const fs::path& autosave) {
    lock_ = tryLocking(autosave);
    if (lock_) {
        own_.autosave = autosave;
        setListed(own_, true);
    }
    return lock_ != nullptr;
}

Result<> Autosave::write(std::shared_ptr<const Scene> scene) {
    Result<> before = flush();
    const bool beside = !own_.file.empty() && QFileInfo(qt(own_.file.parent_path().string())).isWritable();
    if (!lock_ && !(beside && claim(edit::autosaveOf(own_.file)))) {
        claim(edit::autosaveOf(ownFolder() / QUuid::createUuid().toString(QUuid::Id128).toStdString()));
    }
    writing_ = std::async(std::launch::async,
                          [scene = std::move(scene), to = own_.autosave] { return saveScene(*scene, to); });
    return before;
}

Result<> Autosave::poll() {
    const bool ended =
        writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return ended ? flush() : Result<>();
}

Result<> Autosave::flush() {
    return writing_.valid() ? writing_.get() : Result<>();
}

}  // namespace backlot::ui
