// The commands that ask something of one run: why, find, plot and timeline.

#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "app/cli/played_run.h"
#include "core/replay/breakpoint.h"
#include "core/replay/plots.h"
#include "core/replay/run_inspect.h"
#include "core/replay/timeline/timeline_export.h"
#include "core/replay/unit_forces.h"
#include "core/scene/files.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

/// Reads each value of a repeated option.
template <class Item, class Read>
Result<std::vector<Item>> readAll(const Arguments& arguments, const char* option, const Read& read) {
    std::vector<Item> items;
    for (const std::string& text : arguments.texts) {
        Result<Item> item = read(text);
        if (!item) {
            return failure(Error{arguments.file.string(), option, item.error().text()});
        }
        items.push_back(std::move(*item));
    }
    return items;
}

void addForces(Report& report, const Player& player, const EngineOptions& options, EntityId unit) {
    Simulation simulation = Simulation::create(player.assets(), options).value();
    Json::Object forces;
    report.text += "\nWhat each term adds to its velocity, east and north:\n";
    for (const UnitForce& force : forcesOn(simulation, *player.world(), unit)) {
        forces.emplace_back(keyOf(force.term),
                            Json::Array{rounded(force.velocity.x), rounded(force.velocity.y)});
        report.text += row(toLabel(keyOf(force.term)),
                           fmt::format("{:5.2f}, {:5.2f} m/s", force.velocity.x, force.velocity.y));
    }
    report.json.emplace_back("forces", std::move(forces));
}

Report describe(const Assets& assets, Frame frame, const WhyChain& chain) {
    Report report{{{"frame", frame}}, "At " + momentText(frame) + ":\n"};
    Json::Array links;
    for (const WhyLink& link : chain.links) {
        Json::Object json{{"entity", assets.nameOf(link.entity)},
                          {"reason", keyOf(link.because.reason)},
                          {"text", link.text},
                          {"value", rounded(link.because.value)},
                          {"limit", rounded(link.because.limit)}};
        if (link.because.other) {
            json.emplace_back("other", assets.nameOf(link.because.other));
        }
        report.text += (links.empty() ? "  " : "→ ") + link.text + "\n";
        links.emplace_back(std::move(json));
    }
    Json::Array cycle;
    if (chain.cycleFrom) {
        for (const WhyLink& link : std::span(chain.links).subspan(*chain.cycleFrom)) {
            cycle.emplace_back(assets.nameOf(link.entity));
        }
        const std::string text = cycleText(assets, chain);
        links.emplace_back(
            Json::Object{{"entity", cycle.front()}, {"reason", keyOf(Why::WaitingCycle)}, {"text", text}});
        report.text += "↺ " + text + "\n";
    }
    report.json.emplace_back("chain", std::move(links));
    report.json.emplace_back("cycle", std::move(cycle));
    return report;
}

}  // namespace

Result<Report> whyCommand(const Arguments& arguments) {
    Result<PlayedRun> run = PlayedRun::open(arguments);
    const Result<EntityId> entity =
        run.and_then([&](const PlayedRun& own) { return chosenEntity(own.assets(), arguments); });
    return entity
        .and_then([&](EntityId /*known*/) { return run->seek(arguments.frame.value_or(0), "--frame"); })
        .map([&] {
            run->printWarnings();
            const Player& player = run->player;
            Report report = describe(run->assets(), player.frame(),
                                     whyIn(player.run(), *player.world(), *entity, arguments.topic));
            if (entity->kind() == EntityKind::Unit && !player.run().posesOnly) {
                addForces(report, player, arguments.engine, *entity);
            }
            return report;
        });
}

Result<Report> findCommand(const Arguments& arguments) {
    Result<PlayedRun> run =
        PlayedRun::open(arguments, arguments.backwards ? HistoryOptions() : kSidePlayer.history);
    const auto breakpoints = run.and_then([&](const PlayedRun& own) {
        return readAll<Breakpoint>(arguments, "--when", [&](const std::string& text) {
            return Breakpoint::parse(own.assets(), text);
        });
    });
    if (!breakpoints) {
        return failure(breakpoints.error());
    }
    return run
        ->seek(arguments.frame.value_or(arguments.backwards ? run->last : run->player.run().first), "--frame")
        .map([&] {
            Progress progress;
            // A search from a given frame is for the next hit, and one of the whole run includes its end.
            std::optional<BreakHit> hit =
                arguments.frame ? std::nullopt : hitInPlace(run->player, *breakpoints);
            if (!hit) {
                hit = arguments.backwards ? findPrevious(run->player, *breakpoints, progress)
                                          : findNext(run->player, *breakpoints, run->last, progress);
            }
            run->printWarnings();
            if (!hit) {
                return Report{{{"found", false}},
                              (arguments.backwards ? "Not found before " : "Not found by ") +
                                  momentText(run->player.frame()) + "." +
                                  hintAfterMiss(run->player, *breakpoints) + "\n"};
            }
            return Report{{{"found", true},
                           {"frame", hit->frame},
                           {"entity", hit->who ? Json(run->assets().nameOf(hit->who)) : Json()},
                           {"text", hit->text}},
                          "At " + momentText(hit->frame) + ": " + hit->text + "\n"};
        });
}

Result<Report> plotCommand(const Arguments& arguments) {
    Result<PlayedRun> run = PlayedRun::open(arguments);
    auto paths = run.and_then([&](const PlayedRun& own) {
        return checkOutput(arguments.output, own.scene).and_then([&] {
            return readAll<ValuePath>(arguments, "--value",
                                      [&](const std::string& text) { return parsePath(own.assets(), text); });
        });
    });
    if (!paths) {
        return failure(paths.error());
    }
    Plots plots(std::move(*paths));
    Progress progress;
    plots.fill(run->player, run->last, progress);
    Report report;
    Json::Array ranges;
    for (std::size_t i = 0; i < plots.paths().size(); ++i) {
        const std::string& path = plots.paths()[i].spelling;
        const Plots::Range range = plots.rangeOf(i, 0, run->last);
        ranges.emplace_back(Json::Object{{"path", path}, {"least", range.least}, {"most", range.most}});
        report.text += std::isnan(range.least)
                           ? path + " is a number on no frame\n"
                           : fmt::format("{} goes from {:.6g} to {:.6g}\n", path, range.least, range.most);
    }
    report.json.emplace_back("plots", std::move(ranges));
    return replaceFile(arguments.output, plots.csv(0, run->last)).map([&] {
        run->printWarnings();
        return report;
    });
}

Result<Report> timelineCommand(const Arguments& arguments) {
    Result<PlayedRun> run = PlayedRun::open(arguments);
    auto entities = run.and_then([&](const PlayedRun& own) {
        return checkOutput(arguments.output, own.scene).and_then([&] {
            return readAll<EntityId>(arguments, "--entity", [&](const std::string& name) {
                return entityOf(own.assets(), {.entity = name});
            });
        });
    });
    if (!entities) {
        return failure(entities.error());
    }
    for (const auto& [name, id] : run->assets().ids) {
        if (arguments.texts.empty() && (id.kind() == EntityKind::Vehicle || id.kind() == EntityKind::Ped)) {
            entities->push_back(id);
        }
    }
    run->player.seek(run->last);
    Run shown = run->player.run();
    shown.furthest = run->player.frame();
    shown.events.dropAfter(shown.furthest);
    return exportTimeline(shown, *entities, arguments.output).map([&] {
        run->printWarnings();
        return Report{{{"frames", shown.furthest}, {"entities", entities->size()}},
                      row("Entities", std::to_string(entities->size())) +
                          row("Up to", momentText(shown.furthest))};
    });
}

}  // namespace backlot::cli
