#include "tests/crowd/arena.h"

#include "core/crowd/sites.h"
#include "core/scene/built_in_types.h"
#include "core/world/setup.h"

namespace backlot {
namespace {

struct Track {
    Vec2 at{0};
    Vec2 step{0};
    Vec2 facing{0};
    double path = 0;
    bool known = false;
};

/// By crowd and serial, since rows change.
using Tracks = std::vector<std::vector<Track>>;

Tracks tracksOf(const CrowdState& state) {
    Tracks tracks(state.crowds.size());
    for (std::size_t row = 0; row < state.size(); ++row) {
        std::vector<Track>& crowd = tracks[state.crowd[row]];
        crowd.resize(std::max<std::size_t>(crowd.size(), state.serial[row] + 1));
        crowd[state.serial[row]] = {
            .at = Vec2(state.positionAt(row)), .facing = Vec2(state.facingAt(row)), .known = true};
    }
    return tracks;
}

void judgeSteps(const CrowdState& state, Tracks& tracks, Conduct& conduct) {
    for (std::size_t row = 0; row < state.size(); ++row) {
        tracks[state.crowd[row]].resize(state.crowdAt(row).spawned);
        Track& track = tracks[state.crowd[row]][state.serial[row]];
        if (!track.known) {
            track = {.at = Vec2(state.positionAt(row)), .facing = Vec2(state.facingAt(row)), .known = true};
        }
        const Vec2 step = Vec2(state.positionAt(row)) - track.at;
        const double size = glm::length(step);
        const double before = glm::length(track.step);
        const double turn =
            toDegrees(std::abs(angleBetween(track.facing, Vec2(state.facingAt(row))))) * kFramesPerSecond;
        ++conduct.steps;
        conduct.reversals +=
            std::min(size, before) > 0.003 && glm::dot(step, track.step) < -0.5 * size * before;
        conduct.fastest = std::max(conduct.fastest,
                                   size * kFramesPerSecond / (state.crowds[state.crowd[row]].speed + 1e-9));
        conduct.sharpestTurn = std::max(conduct.sharpestTurn, turn);
        conduct.turnAtRest = std::max(conduct.turnAtRest, size == 0 ? turn : 0);
        track = {track.at + step, step, Vec2(state.facingAt(row)), track.path + size, true};
    }
}

double depthIn(const Footprint& vehicle, const Disc& disc) {
    const Vec2 offset = Vec2(disc.centre - vehicle.centre);
    const Vec2 local(glm::dot(offset, vehicle.forward), cross(vehicle.forward, offset));
    const Vec2 half(vehicle.halfLength, vehicle.halfWidth);
    return disc.radius - distanceOutside(rectangle(-half, half), local);
}

std::vector<CrowdPlan> plansOf(std::span<const CrowdSetup> crowds, const Map& map) {
    const Setup types{.stockUnitTypes = builtInUnitTypes()};
    const std::vector<Building>& buildings = map.authored.buildings;
    std::vector<CrowdPlan> plans;
    for (const CrowdSetup& setup : crowds) {
        const auto base = std::ranges::find(buildings, setup.base, &Building::id);
        plans.push_back({&setup, types.unitOf(setup),
                         base != buildings.end() ? static_cast<std::int32_t>(base - buildings.begin()) : -1});
    }
    return plans;
}

}  // namespace

Outline rectangle(Vec2 low, Vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Building block(Vec2 low, Vec2 high, std::string id) {
    return {.id = std::move(id), .outline = rectangle(low, high)};
}

AuthoredMap groundWith(double half, std::vector<Building> buildings) {
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        buildings[i].id = buildings[i].id.empty() ? "building" + std::to_string(i) : buildings[i].id;
    }
    return {.ground = Bounds{Vec2(-half), Vec2(half)}, .buildings = std::move(buildings)};
}

Arena::Arena(AuthoredMap authored, std::vector<CrowdSetup> crowds, CrowdScenery vehicles, int threads,
             std::string_view simd)
    : scenery(std::move(vehicles)), crowds_(std::move(crowds)), workers_(threads),
      map_(compileMap(std::move(authored), workers_).value()), level_(map_),
      system_(map_, level_, workers_, crowd::kernelsFor(simd).value(), plansOf(crowds_, map_)) {
    crowd::openSites(state, map_.authored.buildings);
    std::vector<std::optional<CrowdGoal>> goals;
    goals.reserve(crowds_.size());
    for (const CrowdSetup& setup : crowds_) {
        goals.push_back(goalOf(setup));
    }
    Progress progress;
    spawned = system_.start(state, goals, Vec2(0), scenery, events_, progress);
}

std::optional<CrowdGoal> Arena::goalOf(const CrowdSetup& setup) {
    if (const auto* place = std::get_if<Place>(&setup.goal)) {
        return CrowdGoal{.at = system_.pointOf(state, *place)};
    }
    const auto* name = std::get_if<std::string>(&setup.goal);
    if (name == nullptr) {
        return std::nullopt;
    }
    if (const auto found = std::ranges::find(crowds_, *name, &CrowdSetup::id); found != crowds_.end()) {
        return CrowdGoal{.entity = crowdId(static_cast<std::uint32_t>(found - crowds_.begin()))};
    }
    const std::vector<Building>& buildings = map_.authored.buildings;
    const auto found = std::ranges::find(buildings, *name, &Building::id);
    return crowd::goalAtBuilding(map_, static_cast<std::int32_t>(found - buildings.begin()));
}

void Arena::step() {
    system_.step(state, frame++, scenery, events_);
}

void Arena::judgePlaces(Conduct& conduct) const {
    std::vector<Disc> discs;
    discs.reserve(state.size());
    for (std::size_t row = 0; row < state.size(); ++row) {
        discs.push_back({state.positionAt(row), state.radiusAt(row)});
    }
    for (std::int32_t index = 0; index < std::ssize(map_.authored.buildings); ++index) {
        const Building& building = map_.authored.buildings[index];
        if (!state.stands(index)) {
            continue;
        }
        const Bounds bounds = boundsOf(building.outline);
        for (const Disc& disc : discs) {
            if (bounds.grown(disc.radius).contains(Vec2(disc.centre))) {
                conduct.inBuilding = std::max(
                    conduct.inBuilding, disc.radius - distanceOutside(building.outline, Vec2(disc.centre)));
            }
        }
    }
    for (const Disc& disc : discs) {
        const Vec2 beyond =
            glm::max(map_.ground.min - Vec2(disc.centre), Vec2(disc.centre) - map_.ground.max) + disc.radius;
        conduct.offGround = std::max({conduct.offGround, beyond.x, beyond.y});
        for (const Footprint& vehicle : scenery.vehicles) {
            conduct.inVehicle = std::max(conduct.inVehicle, depthIn(vehicle, disc));
        }
    }
    const Overlaps now = overlapsOf(std::move(discs));
    conduct.overlaps = {std::max(conduct.overlaps.percentile99, now.percentile99),
                        std::max(conduct.overlaps.worst, now.worst)};
}

Conduct Arena::run(double seconds) {
    Conduct conduct;
    Tracks tracks = tracksOf(state);
    judgePlaces(conduct);
    for (Frame left = frameAt(seconds); left > 0; --left) {
        step();
        judgeSteps(state, tracks, conduct);
        judgePlaces(conduct);
    }
    return conduct;
}

double Arena::secondsUntil(const std::function<bool()>& done, double limit) {
    const Frame start = frame;
    while (!done()) {
        if (secondsOf(frame - start) > limit) {
            return kInfinity;
        }
        for (int i = 0; i < kFramesPerSecond / 10; ++i) {
            step();
        }
    }
    return secondsOf(frame - start);
}

std::size_t Arena::countIn(UnitState wanted) const {
    return std::ranges::count(state.state, wanted);
}

std::size_t Arena::countWhere(const std::function<bool(Vec3, std::size_t)>& test) const {
    std::size_t count = 0;
    for (std::size_t row = 0; row < state.size(); ++row) {
        count += test(state.positionAt(row), state.crowd[row]);
    }
    return count;
}

double Arena::restingShare() {
    Conduct conduct;
    Tracks tracks = tracksOf(state);
    for (int i = 0; i < kFramesPerSecond; ++i) {
        step();
        judgeSteps(state, tracks, conduct);
    }
    double resting = 0;
    for (std::size_t row = 0; row < state.size(); ++row) {
        resting += tracks[state.crowd[row]][state.serial[row]].path < 0.01;
    }
    return resting / static_cast<double>(state.size());
}

bool Arena::reported(Why reason) const {
    return std::ranges::any_of(events_.events(),
                               [&](const Event& event) { return event.because.reason == reason; });
}

Hash Arena::hash() {
    Tables tables;
    state.listTables(tables);
    return hashTables(tables);
}

}  // namespace backlot
