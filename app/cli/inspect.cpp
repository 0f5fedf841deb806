#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "app/cli/played_run.h"
#include "core/replay/run_inspect.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

struct ValueToJson {
    const Assets& assets;

    Json operator()(std::monostate) const { return {}; }
    Json operator()(const Keyword& word) const { return word.key; }
    Json operator()(EntityId entity) const { return assets.nameOf(entity); }
    Json operator()(const std::vector<double>& numbers) const {
        return Json::Array(numbers.begin(), numbers.end());
    }
    Json operator()(const auto& plain) const { return plain; }
};

void addSnapshots(Report& report, const Assets& assets, const std::vector<Snapshot>& snapshots) {
    std::size_t widest = 0;
    for (const Snapshot& snapshot : snapshots) {
        for (const Entry& entry : snapshot.entries) {
            widest = std::max(widest, entry.key.size());
        }
    }
    Json::Object byName;
    for (const Snapshot& snapshot : snapshots) {
        Json::Object fields;
        report.text += "\n" + snapshot.name + "\n";
        for (const Entry& entry : snapshot.entries) {
            fields.emplace_back(entry.key, std::visit(ValueToJson{assets}, entry.value));
            report.text += fmt::format("  {:<{}}  {}\n", entry.key, widest, displayText(assets, entry));
        }
        byName.emplace_back(snapshot.name, std::move(fields));
    }
    report.json.emplace_back("snapshots", std::move(byName));
}

Report describe(const Player& player, EntityId entity) {
    const Assets& assets = *player.assets();
    const World& world = *player.world();
    const std::string hash = hashText(player.hash());
    Report report{{{"frame", world.frame}, {"hash", hash}},
                  row("At", momentText(world.frame)) + row("Hash", hash)};
    if (entity) {
        const std::string status = statusIn(player.run(), world, entity);
        report.json.emplace_back("entity", assets.nameOf(entity));
        report.json.emplace_back("status", status);
        report.text += row("Status", status);
        if (const std::string line = player.run().posesOnly ? "" : logLineOf(assets, world, entity);
            !line.empty()) {
            report.json.emplace_back("line", line);
            report.text += row("Line", line);
        }
    }
    addSnapshots(report, assets, snapshotsIn(player.run(), world, entity));
    return report;
}

}  // namespace

Result<Report> inspectCommand(const Arguments& arguments) {
    Result<PlayedRun> run =
        PlayedRun::open(arguments, arguments.via.empty() ? kSidePlayer.history : HistoryOptions());
    const Result<EntityId> entity =
        run.and_then([&](const PlayedRun& own) { return chosenEntity(own.assets(), arguments); });
    if (!entity) {
        return failure(entity.error());
    }
    for (const Frame frame : arguments.via) {
        run->player.seek(frame);
    }
    return run->seek(arguments.frame.value_or(0), "--frame").map([&] {
        run->printWarnings();
        return describe(run->player, *entity);
    });
}

}  // namespace backlot::cli
