// Orders for timed actions, closed roads and loaded regions.

#include "widgets/orders/orders.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

namespace backlot::ui {

void Orders::addTimedActions() {
    const auto timed = [this](const char* id, const char* text, Action action, double seconds,
                              double steer = 0) -> ActionSpec {
        const auto run = [=, this] {
            give({.actor = session_.assets().nameOf(session_.selected()),
                  .action = action,
                  .steer = steer,
                  .seconds = seconds});
        };
        return {id,
                "&Order/Timed Action",
                QString("%1 for %2 s").arg(text).arg(seconds),
                "",
                nullptr,
                run,
                [this] { return session_.selected().kind() == EntityKind::Vehicle; }};
    };
    actions_.addGroup({
        timed("timed_wait", "Wait", Action::Wait, 5),
        timed("timed_brake", "Brake Hard", Action::Brake, 3),
        timed("timed_forward", "Drive Forward", Action::Forward, 3),
        timed("timed_reverse", "Reverse", Action::Reverse, 3),
        timed("timed_left", "Turn Left", Action::Turn, 3, 1),
        timed("timed_right", "Turn Right", Action::Turn, 3, -1),
        timed("timed_handbrake_left", "Handbrake Turn Left", Action::HandbrakeTurn, 2, 1),
        timed("timed_handbrake_right", "Handbrake Turn Right", Action::HandbrakeTurn, 2, -1),
        timed("timed_handbrake", "Handbrake Straight", Action::HandbrakeStraight, 2),
    });
}

void Orders::addRoadActions() {
    const auto orderAt = [this](Action action, Vec2 point) {
        constexpr double kReach = 10;  // m
        if (needsTarget(action)) {
            return give({.action = action, .target = Place{point, {}}});
        }
        const Map& map = session_.assets().map;
        for (const LaneSpot& spot : map.strips.spotsNear({point, {}}, kReach)) {
            if (const Lane& lane = map.lanes[spot.lane]; !lane.isTurn()) {
                return give({.action = action, .road = map.authored.roads[lane.road].id});
            }
        }
        said("There is no road there.");
    };
    const auto atPoint = [&](const char* id, const char* text, Action action,
                             const char* prompt) -> ActionSpec {
        const auto run = [=, this] {
            viewport_.askForPoint(prompt, [=, this](Vec2 point) {
                viewport_.setShows(Overlay::Regions,
                                   needsTarget(action) || viewport_.shows(Overlay::Regions));
                orderAt(action, point);
            });
        };
        return {id, "&Order/Roads", text, "", nullptr, run, [this] {
                    return session_.isOpen() && viewport_.openGlProblem().isEmpty();
                }};
    };
    actions_.addGroup({
        atPoint("close_road", "Close a Road…", Action::CloseRoad, "Click the road to close"),
        atPoint("open_road", "Open a Road…", Action::OpenRoad, "Click the road to open"),
        atPoint("unload_region", "Unload a Region…", Action::UnloadRegion, "Click in the region to unload"),
        atPoint("load_region", "Load a Region…", Action::LoadRegion, "Click in the region to load"),
    });
}

}  // namespace backlot::ui
