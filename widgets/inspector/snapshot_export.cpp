#include "widgets/inspector/snapshot_export.h"

#include "core/replay/run_inspect.h"
#include "widgets/theme/parts.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace backlot::ui {
namespace {

struct ToJson {
    const Assets& assets;

    QJsonValue operator()(std::monostate /*absent*/) const { return {}; }
    QJsonValue operator()(bool value) const { return value; }
    QJsonValue operator()(std::int64_t value) const { return static_cast<qint64>(value); }
    QJsonValue operator()(double value) const { return value; }
    QJsonValue operator()(const Keyword& value) const { return qt(value.key); }
    QJsonValue operator()(const std::string& value) const { return qt(value); }
    QJsonValue operator()(EntityId value) const { return value ? qt(assets.nameOf(value)) : QJsonValue(); }
    QJsonValue operator()(const std::vector<double>& values) const {
        QJsonArray array;
        std::ranges::for_each(values, [&](double value) { array.append(value); });
        return array;
    }
};

}  // namespace

QString snapshotsAsText(const Moment& moment, EntityId entity) {
    const Assets& assets = *moment.assets;
    const World& world = *moment.world;
    std::string text = "Frame " + std::to_string(world.frame) +
                       (entity ? ": " + statusIn(moment, world, entity) : "") + "\n";
    for (const Snapshot& snapshot : snapshotsIn(moment, world, entity)) {
        text += "\n" + toLabel(snapshot.name) + "\n";
        for (const Entry& entry : snapshot.entries) {
            text += "  " + toLabel(entry.key) + ": " + displayText(assets, entry) + "\n";
        }
    }
    return qt(text);
}

QString snapshotsAsJson(const Moment& moment, EntityId entity) {
    const Assets& assets = *moment.assets;
    const World& world = *moment.world;
    QJsonObject snapshots;
    for (const Snapshot& snapshot : snapshotsIn(moment, world, entity)) {
        QJsonObject entries;
        for (const Entry& entry : snapshot.entries) {
            entries[qt(entry.key)] = std::visit(ToJson{assets}, entry.value);
        }
        snapshots[qt(snapshot.name)] = entries;
    }
    return QJsonDocument(
               {{"frame", world.frame}, {"entity", ToJson{assets}(entity)}, {"snapshots", snapshots}})
        .toJson();
}

}  // namespace backlot::ui
