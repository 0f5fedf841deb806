#include "core/world/road_orders.h"

#include "core/driving/drive_context.h"

namespace backlot {
namespace {

void setClosed(const Map& map, World& world, const Command& command, EventSink& events) {
    const std::vector<Road>& roads = map.authored.roads;
    const auto road =
        static_cast<std::int32_t>(std::ranges::find(roads, command.road, &Road::id) - roads.begin());
    const auto lane = std::ranges::find(map.lanes, road, &Lane::road);
    if (lane == map.lanes.end()) {
        events.emit(EventKind::Refusal, {}, Why::NoSuchRoad);
        return;
    }
    std::vector<std::int32_t>& closed = world.driving.closedRoads;
    std::erase(closed, road);
    const bool closes = command.action == Action::CloseRoad;
    if (closes) {
        closed.insert(std::ranges::lower_bound(closed, road), road);
    }
    events.emit(EventKind::Order, {},
                {closes ? Why::OrderedToClose : Why::OrderedToOpen, junctionId(lane->junction)});
}

}  // namespace

void orderRoads(const Map& map, World& world, const Command& command, const Place& target,
                EventSink& events) {
    if (command.action == Action::CloseRoad || command.action == Action::OpenRoad) {
        setClosed(map, world, command, events);
        return;
    }
    Streaming& streaming = world.driving.streaming;
    const bool loads = command.action == Action::LoadRegion;
    streaming.order(target.at, loads, events.frame());
    events.emit(EventKind::Order, {},
                {loads ? Why::OrderedToLoad : Why::OrderedToUnload, {}, streaming.tuning.delay});
}

}  // namespace backlot
