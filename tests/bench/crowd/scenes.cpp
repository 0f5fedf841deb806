#include "tests/bench/crowd/scenes.h"

#include "core/world/simulation.h"
#include "tests/bench/peers.h"

namespace backlot::bench {
namespace {

constexpr double kVerge = 20;  // m of ground round the units

Outline boxBetween(Vec2 low, Vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

/// Units fill a square about the origin.
Setup squareOf(int side, double spacing) {
    const Vec2 half(side * spacing / 2);
    Setup setup;
    setup.map.ground = Bounds{-half, half}.grown(kVerge);
    setup.crowds.push_back({.id = "crowd",
                            .count = side * side,
                            .area = boxBetween(-half, half),
                            .radius = kRadius,
                            .speed = kSpeed,
                            .goal = Place{}});
    setup.crowdTuning.cohesion = 0.05F;  // The one term that is off by default.
    return setup;
}

std::shared_ptr<const Assets> compile(Setup setup) {
    Progress progress;
    return orThrow(compileAssets(std::move(setup), Workers(), progress));
}

class WorldRun : public Convergence {
public:
    explicit WorldRun(Setup setup, int threads = 1)
        : simulation_(orThrow(Simulation::create(compile(std::move(setup)), {.threads = threads}))) {
        Progress progress;
        world_ = orThrow(simulation_.start(events_, progress));
    }

    void step() override { simulation_.step(world_, {}, events_); }

    std::vector<Disc> units() override {
        std::vector<Disc> discs;
        discs.reserve(world_.crowd.size());
        for (std::size_t row = 0; row < world_.crowd.size(); ++row) {
            discs.push_back({world_.crowd.positionAt(row), world_.crowd.radiusAt(row)});
        }
        return discs;
    }

private:
    Simulation simulation_;
    EventSink events_;
    World world_;
};

}  // namespace

std::unique_ptr<Convergence> converge(int side, int threads) {
    return std::make_unique<WorldRun>(squareOf(side, kSpacing), threads);
}

std::unique_ptr<Convergence> chaseGoal(int side) {
    Setup setup = squareOf(side, kSpacing);
    for (Frame frame = 0; frame < kFrames; frame += kFramesPerSecond / 2) {
        setup.script.push_back(
            {frame, "crowd", Action::GoTo, Place{Vec2(0.2, 0.1) * static_cast<double>(frame)}});
    }
    return std::make_unique<WorldRun>(std::move(setup));
}

std::unique_ptr<Convergence> march(int side) {
    Setup setup = squareOf(side, kSpacing);
    Bounds& ground = *setup.map.ground;
    ground.max.x += kSpeed * secondsOf(kFrames);
    setup.map.buildings = {{"wall", boxBetween({ground.max.x - 1, ground.min.y}, ground.max)}};
    setup.crowds[0].goal = "wall";
    setup.crowdTuning.sectorCost = 0;
    return std::make_unique<WorldRun>(std::move(setup));
}

std::unique_ptr<Convergence> jam(int side) {
    constexpr double kPacked = 1;    // m; the side of the square of ground that each unit has
    constexpr double kHalfGate = 5;  // m
    Setup setup = squareOf(side, kPacked);
    Bounds& ground = *setup.map.ground;
    const double wall = side * kPacked / 2;
    ground.max.x += 2 * wall;
    setup.map.buildings = {{"north", boxBetween({wall, kHalfGate}, {wall + 2, ground.max.y})},
                           {"south", boxBetween({wall, ground.min.y}, {wall + 2, -kHalfGate})}};
    setup.crowds[0].goal = Place{{ground.max.x - 1, 0}};
    auto run = std::make_unique<WorldRun>(std::move(setup));
    for (int frame = 0; frame < kFrames; ++frame) {
        run->step();
    }
    return run;
}

}  // namespace backlot::bench
