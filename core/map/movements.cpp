#include "core/map/movements.h"

#include "core/map/connections.h"

#include <map>

namespace backlot {
namespace {

constexpr double kStraightOn = toRadians(40);
constexpr double kDoublesBack = toRadians(150);

struct Way {
    double length = 0;
    std::vector<RoadEnd> through;
};

/// The shortest way from an arm to each road end by which a vehicle can leave, over inner roads only.
std::map<RoadEnd, Way> waysFrom(const RoadNetwork& network, const Map& map, RoadEnd arm) {
    std::map<RoadEnd, Way> ways;
    std::vector<std::pair<RoadEnd, Way>> arrivals{{arm, {}}};
    while (!arrivals.empty()) {
        const auto nearest =
            std::ranges::min_element(arrivals, {}, [](const auto& a) { return a.second.length; });
        const auto [in, way] = std::move(*nearest);
        arrivals.erase(nearest);
        for (const RoadEnd out : network.endsAt(network.nodeAt(in))) {
            if (network.allows(in, out) && ways.emplace(out, way).second && !map.roads[out.road].hasLanes()) {
                Way longer{way.length + map.roads[out.road].length(), way.through};
                longer.through.push_back(out);
                arrivals.emplace_back(out.opposite(), std::move(longer));
            }
        }
    }
    return ways;
}

void nameDirections(const Map& map, const Junction& junction, std::span<Movement> ofOneArm) {
    // At a fork, the road of the same kind goes straight on, even if the slip road bends less.
    const auto awkwardness = [&](const Movement& movement) {
        const Road& from = map.authored.roads[junction.arms[movement.fromArm].road];
        const Arm& to = junction.arms[movement.toArm];
        const Road& onto = map.authored.roads[to.road];
        if (from.roundabout && onto.roundabout) {
            return -kInfinity;
        }
        const bool alike = from.roadClass == onto.roadClass;
        const double bonus = (alike ? 0.3 : 0) + 0.15 * static_cast<double>(to.out.size());
        return std::abs(movement.angle) > kStraightOn && junction.arms.size() > 2
                   ? kInfinity
                   : std::abs(movement.angle) - bonus;
    };
    const auto best = std::ranges::min_element(ofOneArm, {}, awkwardness);
    const Movement* straight = best != ofOneArm.end() && awkwardness(*best) < kInfinity ? &*best : nullptr;
    for (Movement& movement : ofOneArm) {
        if (&movement == straight) {
            movement.direction = TurnDirection::Straight;
        } else if (std::abs(movement.angle) > kDoublesBack) {
            movement.direction = TurnDirection::Back;
        } else {
            const bool left = movement.angle > (straight ? straight->angle : 0);
            movement.direction = left ? TurnDirection::Left : TurnDirection::Right;
        }
    }
}

/// A stretch of road that a movement follows, in m from the end at which it enters the road.
struct Piece {
    RoadEnd entered;
    double from;
    double to;
    double fromKerb;
};

}  // namespace

std::vector<Movement> findMovements(const RoadNetwork& network, const Map& map, const Junction& junction) {
    std::vector<Movement> movements;
    for (std::size_t from = 0; from < junction.arms.size(); ++from) {
        const Arm& arm = junction.arms[from];
        const std::size_t first = movements.size();
        const std::map<RoadEnd, Way> ways = waysFrom(network, map, endOf(arm));
        for (std::size_t to = 0; to < junction.arms.size(); ++to) {
            if (const auto way = ways.find(endOf(junction.arms[to])); way != ways.end()) {
                const double angle =
                    angleBetween(-directionOf(map, arm), directionOf(map, junction.arms[to]));
                movements.push_back({from, to, angle, TurnDirection::Straight, way->second.through});
            }
        }
        nameDirections(map, junction, std::span(movements).subspan(first));
        const bool stuck = movements.size() == first && !arm.in.empty() && !arm.out.empty();
        const auto turnsBack = [&](const Movement& movement) { return movement.toArm == from; };
        if ((stuck && junction.kind != JunctionKind::Edge) ||
            (hasAuthoredUTurn(map, junction, arm) &&
             std::ranges::none_of(std::span(movements).subspan(first), turnsBack))) {
            movements.push_back({from, from, kPi, TurnDirection::Back, {}});
        }
    }
    return movements;
}

std::vector<Vec3> guideFor(const Map& map, const Junction& junction, const Movement& movement,
                           const Lane& from, const Lane& to) {
    constexpr double kGuideStep = 6;    // m
    constexpr double kCornerRoom = 12;  // m kept free either side of a right angle
    const RoadEnd in = endOf(junction.arms[movement.fromArm]);
    const RoadEnd out = endOf(junction.arms[movement.toArm]);
    const RoadShape& inShape = map.roads[in.road];

    std::vector<Piece> pieces{
        {in.opposite(), inShape.length() - trimAt(inShape, in), inShape.length(), 1.0 * from.fromKerb}};
    for (const RoadEnd inner : movement.through) {
        const Road& road = map.authored.roads[inner.road];
        const int lanes = inner.atRoadEnd ? road.backward : road.forward;
        pieces.push_back(
            {inner, 0, map.roads[inner.road].length(), 1.0 * std::min<int>(from.fromKerb, lanes - 1)});
    }
    pieces.push_back({out, 0, trimAt(map.roads[out.road], out), 1.0 * to.fromKerb});

    const auto roomAfter = [&](std::size_t i) {
        const Piece& a = pieces[i];
        const Piece& b = pieces[i + 1];
        const double bend = angleBetween(awayFrom(map.roads[a.entered.road], a.entered, a.to),
                                         awayFrom(map.roads[b.entered.road], b.entered, b.from));
        const bool ring =
            map.authored.roads[a.entered.road].roundabout || map.authored.roads[b.entered.road].roundabout;
        return (ring ? 0.4 : 1) * kCornerRoom * std::min(std::tan(std::abs(bend) / 2), 3.0);
    };
    std::vector<Vec3> guide;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        const RoadShape& shape = map.roads[piece.entered.road];
        const double first = piece.from + (i > 0 ? roomAfter(i - 1) : kGuideStep / 2);
        const double last = piece.to - (i + 1 < pieces.size() ? roomAfter(i) : kGuideStep / 2);
        const int count = static_cast<int>(std::ceil((last - first - 1) / kGuideStep));
        const double offset =
            laneOffset(shape, map.authored.driveOn, piece.entered.atRoadEnd, piece.fromKerb);
        for (int k = 0; k < count; ++k) {
            guide.push_back(
                sectionFrom(shape, piece.entered, std::lerp(first, last, (k + 0.5) / count)).beside(offset));
        }
    }
    return guide;
}

}  // namespace backlot
