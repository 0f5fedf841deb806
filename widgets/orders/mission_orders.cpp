// Orders for manoeuvres, tactics and the wanted level.

#include "widgets/editing/tool_input.h"
#include "widgets/orders/orders.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/picking.h"
#include "widgets/viewport/viewport.h"

namespace backlot::ui {
namespace {

bool isMover(EntityId entity) {
    return entity && !entity.isFixed();
}

bool selectsWheels(const Session& session) {
    const Vehicle* vehicle =
        session.selected().kind() == EntityKind::Vehicle ? session.selectedVehicle() : nullptr;
    return vehicle != nullptr && session.assets().setup.vehicleTypes[vehicle->type].hasWheels();
}

/// The selected ped, or the driver of the selected vehicle.
const Ped* suspectOf(const Session& session) {
    if (!session.isOpen()) {
        return nullptr;
    }
    const std::vector<Ped>& peds = session.moment().world->people.peds;
    const auto found = std::ranges::find_if(peds, [&](const Ped& ped) {
        return ped.isNamed() && session.selected() &&
               (ped.id == session.selected() || ped.sitsIn(session.selected(), kDriverSeat));
    });
    return found != peds.end() ? &*found : nullptr;
}

}  // namespace

void Orders::addManoeuvreActions() {
    constexpr const char* kMenu = "&Order/Manoeuvre";
    const auto drives = [this] { return selectsWheels(session_); };
    const auto canPoint = [this, drives] { return drives() && viewport_.openGlProblem().isEmpty(); };
    const auto parkFacing = [this] {
        viewport_.askForPoint("Click the middle of the space", [this](Vec2 /*onGround*/) {
            viewport_.askForPoint("Click the way that it should face",
                                  [this, space = input_.place()](Vec2 /*onGround*/) {
                                      give({.actor = session_.assets().nameOf(session_.selected()),
                                            .action = Action::Park,
                                            .target = space,
                                            .heading = std::round(headingOf(input_.place().at - space.at))});
                                  });
        });
    };
    const auto approach = [this] {
        viewport_.askForPoint("Click the point, building or ped to approach", [this](Vec2 /*onGround*/) {
            const EntityId picked =
                pick(session_.assets(), *session_.moment().world, viewport_.camera(), input_.pixel());
            giveOrder(Action::Approach, isMover(picked) && picked != session_.selected()
                                            ? Target(session_.assets().nameOf(picked))
                                            : Target(input_.place()));
        });
    };
    actions_.addGroup({
        {"pull_over", kMenu, "Pull Over", "", nullptr, [this] { giveOrder(Action::PullOver); }, drives},
        {"drop_off", kMenu, "Drop Off", "", nullptr, [this] { giveOrder(Action::DropOff); }, drives},
        {"park", kMenu, "Park At…", "", nullptr,
         [this] { orderAtPoint(Action::Park, "Click the bay, or the place in a lane, for %1"); }, canPoint},
        {"park_facing", kMenu, "Park Facing…", "", nullptr, parkFacing, canPoint},
        {"approach", kMenu, "Approach…", "", nullptr, approach, canPoint},
    });
}

void Orders::askForQuarry(Command order) {
    order.actor = session_.assets().nameOf(session_.selected());
    viewport_.askForPoint(
        "Click the vehicle or ped that is the target of " + qt(order.actor),
        [this, order](Vec2 /*onGround*/) mutable {
            const EntityId picked =
                pick(session_.assets(), *session_.moment().world, viewport_.camera(), input_.pixel());
            if (!isMover(picked) || picked == session_.selected()) {
                return said("There is no other vehicle or ped there. Pause the run to hit one that moves.");
            }
            order.target = session_.assets().nameOf(picked);
            give(order);
        });
}

void Orders::addTacticActions() {
    const auto tactic = [this](const char* id, const char* text, const Command& order) -> ActionSpec {
        const bool suitsCraft = order.action == Action::Follow || order.action == Action::Police;
        return {id,
                "&Order/Tactic",
                text,
                "",
                nullptr,
                [this, order] { askForQuarry(order); },
                [this, suitsCraft] {
                    return (suitsCraft ? session_.selected().kind() == EntityKind::Vehicle
                                       : selectsWheels(session_)) &&
                           viewport_.openGlProblem().isEmpty();
                }};
    };
    actions_.addGroup({
        tactic("follow_target", "Follow…", {.action = Action::Follow}),
        tactic("pursue", "Pursue…", {.action = Action::Pursue}),
        tactic("ram", "Ram…", {.action = Action::Ram}),
        tactic("block", "Block…", {.action = Action::Block}),
        tactic("pull_alongside", "Pull Alongside…", {.action = Action::PullAlongside}),
        tactic("pull_in_front", "Pull in Front…", {.action = Action::PullAlongside, .offset = Vec2(22, 0)}),
        tactic("police", "Police…", {.action = Action::Police}),
    });
}

void Orders::addWantedActions() {
    constexpr std::array kIds{"wanted_0", "wanted_1", "wanted_2", "wanted_3"};
    for (int level = 0; level < std::ssize(kIds); ++level) {
        actions_.add({kIds[level], "&Order/Wanted Level",
                      level == 0 ? QString("Not Wanted") : QString("Wanted Level %1").arg(level), "", nullptr,
                      [this, level] {
                          give({.actor = session_.assets().nameOf(suspectOf(session_)->id),
                                .action = Action::SetWanted,
                                .value = 1.0 * level});
                      },
                      [this] { return suspectOf(session_) != nullptr; },
                      [this, level] {
                          return suspectOf(session_) != nullptr && suspectOf(session_)->wanted == level;
                      }});
    }
}

}  // namespace backlot::ui
