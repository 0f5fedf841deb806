// The cost of a step of vehicle physics, beside plain Bullet; and how the vehicles behave.
// Usage: bench_physics

#include "core/scene/scene_file.h"
#include "core/world/simulation.h"
#include "tests/bench/peers.h"
#include "tests/bench/physics/plain_bullet.h"
#include "tests/physics/bullet_trials.h"

#include <fmt/core.h>

namespace backlot::bench {
namespace {

using namespace test;

constexpr int kBlocks = 10;
constexpr double kBlock = 100;  // m
constexpr float kSpeed = 12;    // m/s
constexpr Frame kFrames = 600;

double cpuSecondsFor(const std::function<void()>& work) {
    return secondsFor(work, kThreadClock);
}

/// A grid of streets with pavements, and a building in each block.
AuthoredMap town() {
    AuthoredMap map;
    const auto name = [](int x, int y) { return fmt::format("{}_{}", x, y); };
    for (int y = 0; y <= kBlocks; ++y) {
        for (int x = 0; x <= kBlocks; ++x) {
            const Vec2 at = Vec2(x, y) * kBlock;
            map.nodes.push_back({name(x, y), {at, 0}});
            if (x > 0) {
                map.roads.push_back({"west_of_" + name(x, y), name(x - 1, y), name(x, y)});
            }
            if (y > 0) {
                map.roads.push_back({"south_of_" + name(x, y), name(x, y - 1), name(x, y)});
            }
            const Vec2 low = at + 8.0;
            const Vec2 high = at + (kBlock - 8);
            map.buildings.push_back({"by_" + name(x, y), {low, {high.x, low.y}, high, {low.x, high.y}}});
        }
    }
    return map;
}

/// Ten sedans each way along each of ten streets.
std::vector<Body> traffic() {
    std::vector<Body> cars;
    for (int street = 0; street < kBlocks; ++street) {
        for (int place = 0; place < 10; ++place) {
            const double along = 20 + 70 * place + 3 * street;
            const double y = street * kBlock;
            addVehicle(cars, typeNamed("sedan"), moving({along, y - 1.75}, 0, kSpeed));
            addVehicle(cars, typeNamed("sedan"), moving({kBlocks * kBlock - along, y + 1.75}, 180, kSpeed));
        }
    }
    return cars;
}

/// A whole world, stepped on one thread.
struct Run {
    explicit Run(Setup setup)
        : simulation(orThrow(Simulation::create(orThrow(compileAssets(std::move(setup), Workers(), progress)),
                                                {.threads = 1}))),
          world(orThrow(simulation.start(events, progress))) {}

    void step() {
        seconds += cpuSecondsFor([&] { simulation.step(world, {}, events); });
    }

    double meanSpeed() const {
        double sum = 0;
        for (const Vehicle& vehicle : world.vehicles) {
            sum += vehicle.speed;
        }
        return sum / static_cast<double>(world.vehicles.size());
    }

    Progress progress;
    EventSink events;
    Simulation simulation;
    World world;
    double seconds = 0;
};

Setup realTraffic(std::size_t count) {
    Setup setup = sceneOf(town()).setup;
    setup.trafficCount = static_cast<int>(count);
    setup.tier = TierChoice::Real;
    return setup;
}

void printTown() {
    constexpr Frame kMinute = 60 * kFramesPerSecond;
    Setup setup = orThrow(loadScene(BACKLOT_TOWN)).setup;
    setup.lod.realWithin = 2000;
    setup.lod.realBudget = 200;
    Run run(std::move(setup));
    float offset = 0;
    for (Frame frame = 0; frame < kMinute; ++frame) {
        run.step();
        for (const RealVehicle& real : run.world.physics.reals) {
            offset = std::max(offset, glm::length(Vec2f(run.world.driving.routes[real.slot].offset)));
        }
    }
    fmt::print("\nA minute of the town sample, with {} real vehicles of {} and {} units, takes {:.1f} ms a "
               "frame on one\n"
               "thread. No real vehicle's front axle is more than {:.2f} m from its lane's line.\n",
               run.world.physics.reals.size(), run.world.vehicles.size(), run.world.crowd.size(),
               run.seconds * 1e3 / kMinute, offset);
}

void printCosts() {
    const Triangles level = levelOf(town());
    std::vector<Body> cars = traffic();
    std::vector<Body> parked = cars;
    for (Body& car : parked) {
        car.velocity = Vec3f(0);
    }
    const auto stepPlain = plainBullet(level, cars);
    BulletPhysics physics(level);
    const Workers workers(1);
    Run whole(realTraffic(cars.size()));

    // Frame by frame in turn, so that all meet the same load on the machine.
    double plain = 0;
    double ours = 0;
    double resting = 0;
    float plainSpeed = 0;
    for (Frame frame = 0; frame < kFrames; ++frame) {
        const auto weave = static_cast<float>(0.02 * std::cos(kPi * secondsOf(frame)));
        for (Body& car : cars) {
            car.controls.steer = weave;
        }
        plain += cpuSecondsFor([&] { plainSpeed = stepPlain(weave); });
        ours += cpuSecondsFor([&] { physics.step(cars, {}, workers); });
        resting += cpuSecondsFor([&] { physics.step(parked, {}, workers); });
        whole.step();
    }

    const auto count = static_cast<double>(cars.size());
    double ourSpeed = 0;
    for (const Body& car : cars) {
        ourSpeed += car.speed() / count;
    }
    fmt::print(
        "{} sedans weave along streets of {} triangles for {} frames of {} substeps, on one thread.\n\n",
        cars.size(), level.size(), kFrames, kSubSteps);
    fmt::print("{:<32} {:>16} {:>12} {:>16}\n", "", "µs a car a frame", "times plain", "m/s at the end");
    const auto printRow = [&](std::string_view name, double seconds, double speed) {
        fmt::print("{:<32} {:16.2f} {:12.2f} {:16.1f}\n", name, seconds * 1e6 / kFrames / count,
                   seconds / plain, speed);
    };
    printRow("Plain Bullet", plain, plainSpeed);
    printRow("Backlot's step", ours, ourSpeed);
    printRow("Backlot's step, parked", resting, parked.front().speed());
    printRow("Traffic, with its whole stack", whole.seconds, whole.meanSpeed());
}

void printBehaviour() {
    fmt::print("\nA sedan brakes from 30, 50 and 70 mph in {:.1f}, {:.1f} and {:.1f} m.\n",
               brakingDistance(30 * kMilePerHour), brakingDistance(50 * kMilePerHour),
               brakingDistance(70 * kMilePerHour));
    fmt::print(
        "\nTurns are at 4 m/s² sideways, and each figure is the worst of 7, 12 and 25 m/s. A fresh body is\n"
        "followed for a third of a second. Drift is on a 10% slope under the handbrake, across or "
        "along.\n\n");
    fmt::print("{:<8} {:>16} {:>30} {:>18}\n", "", "turning error, %", "fresh in a turn: cm, m/s, °",
               "drift, cm a minute");
    for (const std::string& name : drivenTypeNames()) {
        double error = 0;
        Departure worst;
        for (const float speed : {7.0F, 12.0F, 25.0F}) {
            error = std::max(error, turningError(name, speed));
            const Departure one = departureInTurn(name, speed);
            worst = {std::max(worst.distance, one.distance), std::max(worst.speed, one.speed),
                     std::max(worst.angle, one.angle)};
        }
        const Controls parked{.handbrake = true};
        const double drift = std::max(slopeDrift(name, 0, parked), slopeDrift(name, 90, parked));
        fmt::print("{:<8} {:16.2f} {:16.2f} {:6.3f} {:6.3f} {:18.2f}\n", name, error * 100,
                   worst.distance * 100, worst.speed, worst.angle, drift * 100);
    }
}

}  // namespace
}  // namespace backlot::bench

int main() {
    backlot::bench::printCosts();
    backlot::bench::printTown();
    backlot::bench::printBehaviour();
}
