#pragma once

#include "core/world/ped_orders.h"
#include "tests/support/play.h"

#include <set>

namespace backlot::test {

/// A street along the x axis with these further keys. Its eastbound lane is at y = -1.75.
std::string onStreet(std::string_view keys);

/// `car` stands in that lane at x = 0, and `ann` and `bob` on the pavement beside it. `carKeys` follow its
/// position.
Play besideCar(std::string_view carKeys = "", std::string_view moreKeys = "");

/// `car` stands at [0, -12] with a wall 0.3 m from its right side; with `bothSides`, another is as near its
/// left.
Play besideWall(std::string_view carKeys = "", bool bothSides = false);

inline Command enter(std::string ped, int seat, std::string vehicle = "car") {
    return {.actor = std::move(ped), .action = Action::Enter, .vehicle = std::move(vehicle), .seat = seat};
}

inline Command told(std::string actor, Action action, std::optional<int> seat = {}) {
    return {.actor = std::move(actor), .action = action, .seat = seat};
}

inline Command sent(std::string actor, Action action, Vec2 to) {
    return {.actor = std::move(actor), .action = action, .target = Place{to}};
}

Ped& pedIn(Play& play, std::string_view name);

/// Whether nobody has a task, a reservation or a door, and every record agrees.
bool isAtRest(const World& world);

/// Task, state before, state after.
using Transitions = std::set<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>;

/// Watches what no numbers in a scene would: that bodies neither jump nor pass through things.
class PedWatch {
public:
    explicit PedWatch(const Assets& assets) : assets_(assets) {}

    /// Gives the first thing that is wrong with a frame, or nothing. It must be shown each frame in turn.
    std::string see(const World& world, std::span<const Event> events);

    Transitions transitions;

private:
    std::string faultOf(const World& world, const Ped& ped) const;

    const Assets& assets_;
    std::map<EntityId, Vec3> last_;
    std::map<std::pair<EntityId, std::uint8_t>, std::uint8_t> states_;
};

/// Steps one world under a watch, without keeping its events.
struct Trial {
    Trial(Simulation& shared, World from)
        : simulation(shared), world(std::move(from)), watch(*shared.assets()) {}

    void step(std::span<const Command> commands = {});
    /// False if it is not at rest within the time.
    bool settles(double seconds);

    Simulation& simulation;
    World world;
    PedWatch watch;
    std::string wrong;  ///< The first thing that the watch saw.

private:
    EventSink events_;
};

}  // namespace backlot::test
