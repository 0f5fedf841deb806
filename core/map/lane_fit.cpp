#include "core/map/lane_fit.h"

#include "core/map/roaming.h"

#include <fmt/core.h>

namespace backlot {
namespace {

constexpr float kMostBorrowed = 25;  // m

/// The ground that vehicles of one size cover along a strip.
Footprint corridorOf(const Strip& strip, SizeClass size) {
    const double swing = widthOnBend(size, strip.curvature) - widthOnBend(size, 0);
    return {(strip.start + strip.end) / 2.0, unitOr(Vec2(strip.end - strip.start)),
            (strip.to - strip.from) / 2.0, (chassisOf(size).width + std::min(swing, 2.0)) / 2};
}

/// The smallest size on the strip's lane that any of the footprints would strike.
std::optional<SizeClass> struckSize(const Map& map, const Strip& strip,
                                    std::span<const Footprint> footprints) {
    for (const SizeClass size : kSizes) {
        const Footprint corridor = corridorOf(strip, size);
        if (map.lanes[strip.lane].fits.has(size) &&
            std::ranges::any_of(footprints, [&](const Footprint& own) { return overlap(corridor, own); })) {
            return size;
        }
    }
    return std::nullopt;
}

/// The stretch of the strip's lane over which a sweep lies.
BorrowedLane stretchUnder(const Strip& strip, const Sweep& sweep) {
    const Footprint corridor = corridorOf(strip, SizeClass::Large);
    double nearest = kInfinity;
    double furthest = 0;
    for (const Footprint& footprint : sweep.footprints) {
        if (overlap(corridor, footprint)) {
            const double centre = glm::dot(Vec2(footprint.centre - strip.start), corridor.forward);
            nearest = std::min(nearest, centre - footprint.reachAlong(corridor.forward));
            furthest = std::max(furthest, centre + footprint.reachAlong(corridor.forward));
        }
    }
    const auto along = [&](double metres) {
        return std::clamp(strip.from + static_cast<float>(metres), strip.from, strip.to);
    };
    return {strip.lane, along(nearest), along(furthest)};
}

/// Whether two strips of one road lie at the same stretch of it, and so side by side.
bool areAbreast(const Map& map, const Strip& a, const Strip& b) {
    constexpr double kApart = 18;  // m along the road
    const auto stretchOf = [&](const Strip& strip) {
        const Lane& lane = map.lanes[strip.lane];
        const Vec2 shares = Vec2(strip.from, strip.to) / static_cast<double>(lane.length);
        return lane.backward ? Vec2(1 - shares.y, 1 - shares.x) : shares;
    };
    // Lanes on the inside of bends are shorter, so equal shares lie apart by up to the difference.
    const double length = map.lanes[a.lane].length;
    const double slack = (kApart + std::abs(length - map.lanes[b.lane].length) + 0.02 * length) / length;
    return stretchOf(a).x < stretchOf(b).y + slack && stretchOf(b).x < stretchOf(a).y + slack;
}

/// Whether following or leases already keep the vehicles of a turn and of another lane apart.
bool isKeptApart(const Map& map, const Lane& turn, const Strip& strip) {
    constexpr float kFollowedFor = 30;  // m beyond the turn; further on, a road has come round to cross it
    const LaneIndex index = strip.lane;
    const Lane& other = map.lanes[index];
    if (other.isTurn()) {
        return other.junction == turn.junction || other.from == turn.firstNext ||
               other.firstNext == turn.from;
    }
    const auto onward = map.after(map.lanes[turn.firstNext]);
    return index == turn.from || index == turn.firstNext ||
           (std::ranges::count(onward, index, &Lane::firstNext) > 0 &&
            map.lanes[turn.firstNext].length + strip.from < kFollowedFor);
}

/// The lane to give up when two would clash: a turn before a road, and the lesser of two roads.
LaneIndex lesserOf(const Map& map, LaneIndex a, LaneIndex b) {
    const auto worth = [&](LaneIndex index) {
        const Lane& lane = map.lanes[index];
        return lane.isTurn() ? std::tuple(-1, lane.direction == TurnDirection::Straight ? 1.0F : 0.0F, index)
                             : std::tuple(static_cast<int>(map.authored.roads[lane.road].roadClass),
                                          lane.length, index);
    };
    return worth(a) < worth(b) ? a : b;
}

Vec3 nearestOn(const Strip& strip, Vec3 to) {
    return glm::mix(strip.start, strip.end, nearestShare(Vec2(strip.start), Vec2(strip.end), Vec2(to)));
}

bool isUnderLowBridge(const Map& map, const Strip& strip) {
    constexpr double kSlack = 0.05;  // m, so that a bridge of just that height will do
    const Footprint corridor = corridorOf(strip, SizeClass::Large);
    return std::ranges::any_of(map.strips.near(corridor.bounds()), [&](std::uint32_t index) {
        const Strip& other = map.strips.all()[index];
        if (other.start.z < strip.start.z + kOtherFloor / 2 ||
            overlapDepth(corridor, corridorOf(other, SizeClass::Car)) <= 0) {
            return false;
        }
        const Vec3 above = nearestOn(other, corridor.centre);
        const double rise = above.z - nearestOn(strip, above).z;
        return rise >= kOtherFloor && rise < kLowestBridge - kSlack;
    });
}

}  // namespace

void fitRoadLanes(Map& map) {
    constexpr double kTooTight = 1.4 / kTightestCarRadius;  // radians a metre
    constexpr double kGap = 3;            // m that a waiting vehicle needs beyond its length
    constexpr double kOverTheKerb = 1.5;  // m that a vehicle with no lane beside it may overhang
    for (const Strip& strip : map.strips.all()) {
        Lane& lane = map.lanes[strip.lane];
        if (lane.isTurn()) {
            continue;
        }
        const RoadShape& shape = map.roads[lane.road];
        const double share = (strip.from + strip.to) / (2 * lane.length);
        const double width =
            shape.sectionAt(std::lerp(shape.start, shape.end, lane.backward ? 1 - share : share)).laneWidth;
        const double room = width + (shape.leftEdge - shape.rightEdge < 2 ? kOverTheKerb : 0);
        if (widthOnBend(SizeClass::Large, strip.curvature) > room ||
            lane.length < chassisOf(SizeClass::Large).length + kGap) {
            lane.fits.remove(SizeClass::Large);
        }
        if (strip.curvature > kTooTight) {
            lane.passes = lane.fits = {};
        }
    }
}

void fitUnderBridges(Map& map, const Workers& workers) {
    constexpr std::size_t kChunk = 1024;
    const std::vector<Strip>& strips = map.strips.all();
    const auto [lowest, highest] =
        std::ranges::minmax_element(strips, {}, [](const Strip& one) { return one.start.z; });
    if (strips.empty() || highest->start.z - lowest->start.z < kOtherFloor / 2) {
        return;
    }
    std::vector<std::uint8_t> low(strips.size());
    workers.forChunks(strips.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            low[i] = isUnderLowBridge(map, strips[i]) ? 1 : 0;
        }
    });
    for (std::size_t i = 0; i < strips.size(); ++i) {
        map.lanes[strips[i].lane].underLowBridge |= low[i] != 0;
    }
    // One that is placed on such a lane may still leave it.
    for (Lane& lane : map.lanes) {
        if (lane.underLowBridge || (lane.isTurn() && map.lanes[lane.firstNext].underLowBridge)) {
            lane.passes.remove(SizeClass::Large);
            lane.fits.remove(SizeClass::Large);
        }
    }
}

std::vector<BorrowedLane> findClashes(const Map& map, LaneIndex turn, SizeClass size, const Sweep& sweep,
                                      std::vector<Clash>& clashes) {
    const Junction& junction = map.junctions[map.lanes[turn].junction];
    std::vector<BorrowedLane> borrowed;
    for (const std::uint32_t index : map.strips.near(sweep.bounds)) {
        const Strip& strip = map.strips.all()[index];
        if (isKeptApart(map, map.lanes[turn], strip) ||
            !corridorOf(strip, SizeClass::Large).bounds().overlaps(sweep.bounds)) {
            continue;
        }
        const auto struck = struckSize(map, strip, sweep.footprints);
        if (!struck) {
            continue;
        }
        const bool leavesHere = std::ranges::any_of(
            junction.arms, [&](const Arm& arm) { return std::ranges::count(arm.out, strip.lane) > 0; });
        const Lane& other = map.lanes[strip.lane];
        BorrowedLane stretch = stretchUnder(strip, sweep);
        stretch.arrives = !leavesHere && !other.isTurn() && other.junction == map.lanes[turn].junction;
        if (size == SizeClass::Large && (leavesHere || stretch.arrives)) {
            borrowed.push_back(stretch);
        }
        if (size != SizeClass::Large || !leavesHere || stretch.to >= std::min(kMostBorrowed, other.length)) {
            clashes.push_back({turn, size, strip.lane, *struck, Vec2(strip.start)});
        }
    }
    return borrowed;
}

std::vector<Clash> findRoadClashes(const Map& map, const Workers& workers) {
    constexpr std::size_t kChunk = 1024;
    const std::vector<Strip>& strips = map.strips.all();
    std::vector<std::vector<Clash>> found(strips.size() / kChunk + 1);
    const auto check = [&](const Strip& strip, std::vector<Clash>& clashes) {
        const Lane& lane = map.lanes[strip.lane];
        for (const std::uint32_t index : map.strips.near(corridorOf(strip, SizeClass::Large).bounds())) {
            const Lane& other = map.lanes[strips[index].lane];
            if (other.isTurn() || other.road < lane.road ||
                (other.road == lane.road && areAbreast(map, strip, strips[index]))) {
                continue;
            }
            for (const SizeClass size : kSizes) {
                const Footprint corridor = corridorOf(strip, size);
                if (const auto struck = struckSize(map, strips[index], {&corridor, 1})) {
                    clashes.push_back({strip.lane, size, strips[index].lane, *struck, Vec2(corridor.centre)});
                }
            }
        }
    };
    workers.forChunks(strips.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            if (!map.lanes[strips[i].lane].isTurn()) {
                check(strips[i], found[begin / kChunk]);
            }
        }
    });
    std::vector<Clash> clashes;
    for (const std::vector<Clash>& some : found) {
        clashes.insert(clashes.end(), some.begin(), some.end());
    }
    return clashes;
}

void settleClashes(Map& map, std::span<const Clash> clashes) {
    for (Lane& lane : map.lanes) {
        lane.roams = lane.fits;
    }
    std::vector<const Clash*> overlaps;
    for (const Clash& clash : clashes) {
        if (!map.lanes[clash.lane].roams.has(clash.size) ||
            !map.lanes[clash.other].roams.has(clash.otherSize)) {
            continue;
        }
        if (clash.size == SizeClass::Large || clash.otherSize == SizeClass::Large) {
            Lane& lane = map.lanes[clash.size == SizeClass::Large ? clash.lane : clash.other];
            lane.fits.remove(SizeClass::Large);
            lane.roams.remove(SizeClass::Large);
            continue;
        }
        // Orders may still send a car along it; only ambient traffic is kept off.
        Lane& lesser = map.lanes[lesserOf(map, clash.lane, clash.other)];
        lesser.roams = {};
        if (!lesser.isTurn()) {
            overlaps.push_back(&clash);
        }
    }
    if (!overlaps.empty()) {
        const Clash& first = *overlaps.front();
        const auto idOf = [&](LaneIndex lane) { return map.authored.roads[map.lanes[lane].road].id; };
        map.warnings.push_back(
            {.place = fmt::format("near ({:.0f}, {:.0f})", first.at.x, first.at.y),
             .cause = fmt::format(
                 "roads \"{}\" and \"{}\" overlap with no junction; ambient traffic keeps off {} such lane{}",
                 idOf(first.lane), idOf(first.other), overlaps.size(), overlaps.size() == 1 ? "" : "s")});
    }
    for (const SizeClass size : kSizes) {
        pruneRoaming(map, size);
    }
}

}  // namespace backlot
