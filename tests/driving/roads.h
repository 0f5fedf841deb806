#pragma once

#include "tests/support/play.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace backlot::test {

/// Scene keys for a road from x = -300 to 300, to which more keys can be added.
inline const std::string kStraight = R"(
    "nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [300, 0]}],
    "roads": [{"id": "main", "from": "w", "to": "e"}], )";

/// Scene keys for an avenue along x that a street crosses at "c", with arms of 300 m.
inline std::string crossroads(std::string_view control) {
    return fmt::format(R"(
        "nodes": [{{"id": "c", "at": [0, 0], "control": "{}"}}, {{"id": "w", "at": [-300, 0]}},
                  {{"id": "e", "at": [300, 0]}}, {{"id": "s", "at": [0, -300]}}, {{"id": "n", "at": [0, 300]}}],
        "roads": [{{"id": "west", "from": "w", "to": "c", "class": "avenue"}},
                  {{"id": "east", "from": "c", "to": "e", "class": "avenue"}},
                  {{"id": "south", "from": "s", "to": "c"}}, {{"id": "north", "from": "c", "to": "n"}}], )",
                       control);
}

inline Command goTo(std::string actor, Vec2 target) {
    return {.actor = std::move(actor), .action = Action::GoTo, .target = Place{target}};
}

/// Items of "vehicles" for a line of cars, each `step` from the one before.
inline std::string column(std::string_view prefix, int count, Vec2 first, Vec2 step, double heading,
                          double speed = 0) {
    std::string cars;
    for (int i = 0; i < count; ++i) {
        const Vec2 at = first + step * (1.0 * i);
        cars += fmt::format(R"({}{{"id": "{}{}", "at": [{}, {}], "heading": {}, "speed": {}}})",
                            i > 0 ? ", " : "", prefix, i, at.x, at.y, heading, speed);
    }
    return cars;
}

inline void orderAll(Play& play, const Command& order) {
    std::vector<Command> orders(play.assets->setup.vehicles.size(), order);
    for (std::size_t i = 0; i < orders.size(); ++i) {
        orders[i].actor = play.assets->setup.vehicles[i].id;
    }
    play.step(orders);
}

/// When each vehicle's centre first passes x going east, over so many seconds.
inline std::vector<std::pair<double, EntityId>> crossings(Play& play, double x, double seconds) {
    std::vector<std::pair<double, EntityId>> times;
    for (const Frame last = play.world.frame + frameAt(seconds); play.world.frame < last;) {
        play.step();
        for (const Vehicle& vehicle : play.world.vehicles) {
            if (vehicle.id && vehicle.forward.x > 0.5F && vehicle.position.x >= x &&
                vehicle.position.x < x + 3 &&
                std::ranges::count(times, vehicle.id, &std::pair<double, EntityId>::second) == 0) {
                times.emplace_back(play.seconds(), vehicle.id);
            }
        }
    }
    return times;
}

inline void expectOrderly(const Play& play) {
    EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    EXPECT_LE(play.watch.hardestBraking, 3.4) << play.watch.hardestBraker;
}

}  // namespace backlot::test
