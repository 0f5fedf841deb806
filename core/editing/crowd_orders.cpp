#include "core/editing/crowd_orders.h"

#include "core/editing/references.h"

namespace backlot::edit {
namespace {

bool setsGoal(const Command& order) {
    return order.action == Action::GoTo || order.action == Action::Stop;
}

// Both of these drop the script's like orders at frame 0, which would undo the edit in the first step.

void tuneScene(Editor& editor, const CrowdTerm& term, double value) {
    editor.edit("Tune " + toLabel(term.key()), [&](Scene& scene) {
        scene.setup.crowdTuning.*term.member = static_cast<float>(std::clamp(value, term.least, term.most));
        eraseOrders(scene, [&](const Command& order) {
            return order.frame == 0 && order.action == Action::Tune && order.term == term.key();
        });
    });
}

void aimCrowd(Editor& editor, const std::string& crowd, Target goal) {
    if (auto* place = std::get_if<Place>(&goal)) {
        place->at = tidied(place->at);
    }
    editor.edit(goal == Target() ? "Clear Goal" : "Set Goal", [&](Scene& scene) {
        findById(scene.setup.crowds, crowd)->goal = goal;
        eraseOrders(scene, [&](const Command& order) {
            return order.frame == 0 && setsGoal(order) && order.actor == crowd;
        });
    });
}

bool canBeGoal(const Scene& scene, const Target& target) {
    const auto* id = std::get_if<std::string>(&target);
    return !id || std::ranges::any_of(std::array{ItemKind::Building, ItemKind::Vehicle, ItemKind::Crowd},
                                      [&](ItemKind kind) {
                                          return exists(scene, {kind, *id});
                                      });
}

}  // namespace

bool setCrowdsOutBy(Editor& editor, const Command& order) {
    if (const CrowdTerm* term = order.action == Action::Tune ? findCrowdTerm(order.term) : nullptr) {
        tuneScene(editor, *term, order.value);
        return true;
    }
    const bool aims = setsGoal(order) && exists(editor.scene(), {ItemKind::Crowd, order.actor}) &&
                      canBeGoal(editor.scene(), order.target);
    if (aims) {
        aimCrowd(editor, order.actor, order.action == Action::GoTo ? order.target : Target());
    }
    return aims;
}

}  // namespace backlot::edit
