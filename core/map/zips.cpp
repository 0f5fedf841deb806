#include "core/map/zips.h"

#include "core/map/abreast.h"

namespace backlot {
namespace {

/// The least margin with which a follower that keeps behind the leader's tail by distance alone never touches
/// it.
float marginFor(const Sweep& leader, SizeClass leaderSize, const Sweep& follower, SizeClass followerSize,
                float offset) {
    constexpr double kLeast = 1;       // m
    constexpr double kLeftOver = 0.4;  // m of the gap that the hardest stop leaves
    constexpr double kMost = 15;       // m; with more, taking turns is as quick
    const Chassis ahead = chassisOf(leaderSize);
    const double reach = ahead.length + chassisOf(followerSize).length;
    double margin = kLeast;
    for (std::size_t i = 0; i < leader.footprints.size(); ++i) {
        const double tail = leader.distances[i] + offset + ahead.overhang - ahead.length;
        for (std::size_t k = 0; k < follower.footprints.size(); ++k) {
            const double needed = tail - follower.distances[k] - chassisOf(followerSize).overhang - kLeftOver;
            if (needed <= margin) {
                break;
            }
            margin = overlap(leader.footprints[i], follower.footprints[k]) ? needed + kSweepStep / 2 : margin;
            // Those that cannot have come near yet are skipped, or a long turn would cost its length squared.
            const double apart =
                glm::distance(Vec2(leader.footprints[i].centre), Vec2(follower.footprints[k].centre));
            k += static_cast<std::size_t>(std::max(apart - reach, 0.0) / (2 * kSweepStep));
        }
    }
    return margin > kMost ? Zip::kNever : static_cast<float>(margin);
}

/// Turns into one lane are level at their ends, and turns side by side at their starts.
Zip zipOf(const Map& map, const Junction& junction, std::span<const Sweep> sweeps, LaneIndex turn,
          LaneIndex other) {
    const bool merge = map.lanes[turn].firstNext == map.lanes[other].firstNext;
    Zip zip{turn, other, merge ? map.lanes[other].length - map.lanes[turn].length : 0};
    for (const SizeClass leader : kSizes) {
        for (const SizeClass follower : kSizes) {
            zip.margins[static_cast<std::size_t>(leader)][static_cast<std::size_t>(follower)] =
                marginFor(sweeps[junction.sweepIndex(turn, leader)], leader,
                          sweeps[junction.sweepIndex(other, follower)], follower, zip.offset);
        }
    }
    return zip;
}

/// Only round a ring may they start at a wide angle. In a small junction, one at a time costs little.
bool mayZip(const Map& map, const Junction& junction, LaneIndex a, LaneIndex b, bool ring) {
    constexpr double kLeastCosine = 0.7;
    constexpr float kLongTurn = 30;  // m
    const Lane& first = map.lanes[a];
    const Lane& second = map.lanes[b];
    if (first.from == second.from || first.signalGroup != second.signalGroup ||
        junction.control == Control::AllWayStop) {
        return false;
    }
    if (first.firstNext == second.firstNext) {
        return ring || glm::dot(first.directionAt(0), second.directionAt(0)) > kLeastCosine;
    }
    const auto conflict = [&](SizeClass size) {
        return junction.clearAt(a, size, b, size) != Junction::kNoConflict;
    };
    return areAbreast(map.lanes[first.from], map.lanes[second.from]) &&
           std::min(first.length, second.length) > kLongTurn && std::ranges::any_of(kSizes, conflict);
}

bool mergeInto(const Map& map, const Junction& junction, LaneIndex turn, LaneIndex other) {
    return map.lanes[turn].firstNext == map.lanes[other].firstNext && junction.findZip(turn, other);
}

bool isCrossed(const Map& map, const Junction& junction, LaneIndex turn) {
    for (LaneIndex other = junction.firstTurn; other < junction.firstTurn + junction.turnCount; ++other) {
        if (map.lanes[other].from != map.lanes[turn].from && !mergeInto(map, junction, turn, other) &&
            junction.clearAt(turn, SizeClass::Car, other, SizeClass::Car) != Junction::kNoConflict) {
            return true;
        }
    }
    return false;
}

}  // namespace

void findZips(Map& map, Junction& junction, std::span<const Sweep> sweeps) {
    const bool ring = std::ranges::any_of(
        junction.arms, [&](const Arm& arm) { return map.authored.roads[arm.road].roundabout; });
    const auto suitsCars = [](const Zip& zip) {
        return zip.margin(SizeClass::Car, SizeClass::Car) < Zip::kNever;
    };
    const LaneIndex end = junction.firstTurn + junction.turnCount;
    for (LaneIndex a = junction.firstTurn; a < end; ++a) {
        for (LaneIndex b = a + 1; b < end; ++b) {
            if (!mayZip(map, junction, a, b, ring)) {
                continue;
            }
            const std::array both{zipOf(map, junction, sweeps, a, b), zipOf(map, junction, sweeps, b, a)};
            if (std::ranges::all_of(both, suitsCars)) {
                junction.zips.insert(junction.zips.end(), both.begin(), both.end());
                map.lanes[a].zips = map.lanes[b].zips = true;
            }
        }
    }
    // A ring that took turns with its entries would fill up and lock.
    for (const Zip& zip : junction.zips) {
        map.lanes[zip.turn].merges |=
            !ring && junction.control != Control::Signal && mergeInto(map, junction, zip.turn, zip.other) &&
            !isCrossed(map, junction, zip.turn) && !isCrossed(map, junction, zip.other);
    }
}

}  // namespace backlot
