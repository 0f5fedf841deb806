#include "core/editing/item_properties.h"
#include "core/editing/roads/junctions.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

using Phases = std::vector<SignalPhase>;

void addTurnRows(Properties& rows, Editor& editor, const std::string& node) {
    for (const NodeTurn& turn : turnsAt(editor.index(), node)) {
        const auto allow = [&editor, ban = turn.ban](const PropertyValue& value) {
            const bool allowed = std::get<bool>(value);
            return editor.edit(allowed ? "Allow Turn" : "Ban Turn",
                               [&](Scene& scene) { allowTurn(scene, ban, allowed); });
        };
        rows.push_back(
            {.type = Property::Type::Truth,
             .group = turn.origin,
             .key = fmt::format("turn.{}.{}", turn.ban.from, turn.ban.to),
             .label = turn.heading,
             .help = fmt::format("Whether vehicles may pass from {} onto {}", turn.ban.from, turn.ban.to),
             .value = turn.allowed,
             .store = allow});
    }
}

void addPhaseRows(Properties& rows, Editor& editor, const Map& map, const Junction& junction) {
    const Phases phases = phasesOf(map, junction);
    const std::vector<std::string> nodes = nodesOf(map, junction);
    const auto apply = [&editor, phases, nodes](const std::string&,
                                                const std::function<void(Phases&)>& change) {
        Phases changed = phases;
        change(changed);
        return editor.edit("Change Signal Phases", [&](Scene& scene) { setPhases(scene, nodes, changed); });
    };
    Sheet<Phases> sheet(rows, "signals", "Signal phases", {&phases}, apply);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < phases.size(); ++i) {
        names.push_back(fmt::format("phase_{}", i + 1));
        sheet.number(
            fmt::format("Phase {} green", i + 1), {kLeastGreen, kMostGreen, "s"},
            "Amber and an all-red follow it", [i](const Phases& all) { return all[i].green; },
            [i](Phases& all, double seconds) { all[i].green = seconds; });
    }
    names.emplace_back("a_phase_of_its_own");
    for (const Arm& arm : junction.arms) {
        const std::string road = map.authored.roads[arm.road].id;
        const auto phaseOf = [&](const Phases& all) -> std::size_t {
            return std::ranges::find_if(
                       all, [&](const SignalPhase& one) { return std::ranges::count(one.roads, road) > 0; }) -
                   all.begin();
        };
        if (phaseOf(phases) < phases.size()) {
            sheet.choice("From the " + compassOf(map, arm), names, "When " + road + " has its green", phaseOf,
                         [road](Phases& all, std::size_t phase) { all = withRoadIn(all, road, phase); });
            rows.back().key = "signals." + road;
        }
    }
    if (map.hasAuthoredPhases(junction)) {
        rows.push_back(buttonRow("Signal phases", "signals.generate", "Generate Afresh",
                                 [apply] { return apply({}, [](Phases& all) { all.clear(); }); }));
    }
}

}  // namespace

void addJunctionRows(Properties& rows, Editor& editor, const std::string& node) {
    const Result<Map> map = compileAround(editor.index(), {{ItemKind::Node, node}});
    const Junction* junction = map ? junctionAt(*map, node) : nullptr;
    if (junction && !junction->phases.empty()) {
        addPhaseRows(rows, editor, *map, *junction);
    }
    addTurnRows(rows, editor, node);
}

}  // namespace backlot::edit
