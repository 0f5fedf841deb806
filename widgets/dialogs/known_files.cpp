#include "widgets/dialogs/known_files.h"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>

#include <algorithm>

namespace backlot::ui {
namespace {

constexpr const char* kRecentKey = "recent_files";
constexpr qsizetype kMostRecent = 10;

QDir samplesFolder() {
    const QDir installed(
        QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/backlot/samples"));
    return installed.exists() ? installed : QDir(BACKLOT_SAMPLES_DIR);
}

}  // namespace

std::vector<std::filesystem::path> sampleFiles() {
    std::vector<std::filesystem::path> files;
    for (const QFileInfo& file : samplesFolder().entryInfoList({"*.scene.json"}, QDir::Files, QDir::Name)) {
        files.emplace_back(file.filePath().toStdString());
    }
    // A series such as "boarding-…" comes last, or it would hide the rest.
    const auto seriesOf = [](const std::filesystem::path& file) {
        const std::string name = file.filename().string();
        return name.substr(0, name.find('-'));
    };
    std::ranges::stable_partition(files, [&, all = files](const std::filesystem::path& file) {
        return std::ranges::count(all, seriesOf(file), seriesOf) == 1;
    });
    return files;
}

std::filesystem::path townSample() {
    return samplesFolder().filePath("town.scene.json").toStdString();
}

std::vector<std::filesystem::path> recentFiles() {
    std::vector<std::filesystem::path> files;
    for (const QString& file : QSettings().value(kRecentKey).toStringList()) {
        files.emplace_back(file.toStdString());
    }
    return files;
}

void addRecentFile(const std::filesystem::path& file) {
    const QString path = QFileInfo(QString::fromStdString(file.string())).absoluteFilePath();
    QSettings settings;
    QStringList files = settings.value(kRecentKey).toStringList();
    files.removeAll(path);
    files.prepend(path);
    settings.setValue(kRecentKey, files.mid(0, kMostRecent));
}

}  // namespace backlot::ui
