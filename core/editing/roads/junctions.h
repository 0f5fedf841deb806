#pragma once

#include "core/editing/scene_index.h"
#include "core/map/map.h"

// A junction's turns and phases, as a designer edits them.

namespace backlot::edit {

/// Compiles only these roads and nodes, with every road that adjoins them.
Result<Map> compileAround(const SceneIndex& index, const Selection& selection);

/// The junction that a node is part of; null if it has no roads.
const Junction* junctionAt(const Map& map, std::string_view node);

/// "west" for an arm that lies to the west of its junction.
std::string compassOf(const Map& map, const Arm& arm);

/// A way through a node that its roads' directions allow.
struct NodeTurn {
    TurnBan ban;          ///< The one that would forbid it.
    std::string origin;   ///< "From the west"
    std::string heading;  ///< "Left, to the north"
    bool allowed = true;
};

std::vector<NodeTurn> turnsAt(const SceneIndex& index, const std::string& node);
void allowTurn(Scene& scene, const TurnBan& turn, bool allowed);

/// The phases that a junction runs, whether authored or generated.
std::vector<SignalPhase> phasesOf(const Map& map, const Junction& junction);

/// Gives a junction these phases in place of all that its nodes have. With none, they are generated.
void setPhases(Scene& scene, const std::vector<std::string>& nodes, std::vector<SignalPhase> phases);
std::vector<std::string> nodesOf(const Map& map, const Junction& junction);

/// Moves a road to a phase, which may be one past the last.
std::vector<SignalPhase> withRoadIn(std::vector<SignalPhase> phases, const std::string& road,
                                    std::size_t phase);

}  // namespace backlot::edit
