#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "app/cli/played_run.h"

namespace backlot::cli {

Result<Report> eventsCommand(const Arguments& arguments) {
    Result<PlayedRun> run = PlayedRun::open(arguments);
    const Result<EntityId> entity =
        run.and_then([&](const PlayedRun& own) { return chosenEntity(own.assets(), arguments); });
    if (!entity) {
        return failure(entity.error());
    }
    if (run->last > run->player.furthest()) {
        run->player.seek(run->last);
    }
    run->printWarnings();

    Report report;
    Json::Array events;
    const Frame last = std::min(run->last, run->player.furthest());
    const EventLog& log = run->player.events();
    for (std::size_t i = 0, end = log.countThrough(last); i < end; ++i) {
        if (*entity && !log[i].concerns(*entity)) {
            continue;
        }
        if (arguments.json) {
            events.push_back(eventJson(run->assets(), log[i]));
        } else {
            report.text += eventLine(run->assets(), log[i]);
        }
    }
    report.json.emplace_back("frames", last);
    report.json.emplace_back("events", std::move(events));
    report.text.insert(0, report.text.empty() ? "No events up to " + momentText(last) + ".\n"
                                              : "  Frame        Time  Event\n");
    return report;
}

}  // namespace backlot::cli
