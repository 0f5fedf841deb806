#include "core/map/lane_links.h"

#include "core/map/connections.h"

namespace backlot {
namespace {

/// Lanes of one arm, counted from the kerb.
using LaneSet = std::vector<int>;

LaneSet lanesFrom(int first, int count) {
    LaneSet lanes(count);
    std::ranges::generate(lanes, [&] { return first++; });
    return lanes;
}

class Linker {
public:
    Linker(const Map& map, const Junction& junction, std::span<const Movement> movements)
        : map_(map), junction_(junction), movements_(movements) {}

    std::vector<LaneLink> link() {
        for (const Movement& movement : movements_) {
            const std::vector<LanePair> authored = authoredLanes(map_, junction_, movement);
            for (const auto [from, to] : authored) {
                links_.push_back({inOf(movement)[from], outOf(movement)[to], &movement});
            }
            if (authored.empty()) {
                connect(movement, lanesFor(movement));
            } else {
                authored_.push_back(&movement);
                openRingExit(movement);
            }
        }
        for (const Movement& movement : movements_) {
            if (movement.direction == TurnDirection::Straight) {
                takeInStrandedLanes(movement);
            }
        }
        for (const Movement& movement : movements_) {
            takeInStrandedLanes(movement);
            fanOut(movement);
        }
        std::ranges::stable_sort(links_, {}, &LaneLink::from);
        return std::move(links_);
    }

private:
    const std::vector<LaneIndex>& inOf(const Movement& m) const { return junction_.arms[m.fromArm].in; }
    const std::vector<LaneIndex>& outOf(const Movement& m) const { return junction_.arms[m.toArm].out; }

    bool isFar(const Movement& m) const {
        const bool towardsKerb = (m.angle < 0) == (map_.authored.driveOn == DrivingSide::Right);
        return m.direction == farTurn(map_.authored.driveOn) ||
               (m.direction == TurnDirection::Back && (!towardsKerb || m.fromArm == m.toArm));
    }
    bool isNear(const Movement& m) const { return m.direction != TurnDirection::Straight && !isFar(m); }

    /// All lanes may, or the inner ones would have no way out.
    bool leavesRing(const Movement& m) const {
        return map_.authored.roads[junction_.arms[m.fromArm].road].roundabout &&
               m.direction != TurnDirection::Straight;
    }

    template <class Test>
    bool armHas(const Movement& of, Test test) const {
        return std::ranges::any_of(movements_,
                                   [&](const Movement& m) { return m.fromArm == of.fromArm && test(m); });
    }

    LaneSet lanesByArrows(const Movement& movement) const {
        const Arm& arm = junction_.arms[movement.fromArm];
        const Road& road = map_.authored.roads[arm.road];
        const std::vector<LaneArrows>& arrows = arm.atRoadEnd ? road.forwardArrows : road.backwardArrows;
        LaneSet lanes;
        // At a joint, the arrows point at the junction beyond.
        if (arrows.size() == arm.in.size() && junction_.kind == JunctionKind::Crossing) {
            for (int lane = 0; lane < std::ssize(arrows); ++lane) {
                const bool right = map_.authored.driveOn == DrivingSide::Right;
                const LaneArrows& own = arrows[right ? arrows.size() - 1 - lane : lane];
                if (own.empty() ? movement.direction == TurnDirection::Straight
                                : std::ranges::count(own, movement.direction) > 0) {
                    lanes.push_back(lane);
                }
            }
        }
        return lanes;
    }

    LaneSet lanesFor(const Movement& movement) const {
        if (LaneSet marked = lanesByArrows(movement); !marked.empty()) {
            return marked;
        }
        const int in = static_cast<int>(inOf(movement).size());
        if (leavesRing(movement)) {
            return lanesFrom(0, in);
        }
        const int most = std::min(in, static_cast<int>(outOf(movement).size()));
        const bool hasFar = armHas(
            movement, [&](const Movement& m) { return isFar(m) && m.direction != TurnDirection::Back; });
        const bool hasNear = armHas(movement, [&](const Movement& m) { return isNear(m); });
        if (movement.direction == TurnDirection::Straight) {
            // Lanes that cannot go on become turning lanes, the far side's first.
            const int spare = in - most;
            return lanesFrom(hasNear ? (hasFar ? spare / 2 : spare) : 0, most);
        }
        const bool hasStraight =
            armHas(movement, [](const Movement& m) { return m.direction == TurnDirection::Straight; });
        const int share = hasStraight || movement.direction == TurnDirection::Back
                              ? 1
                              : (hasFar && hasNear ? (in + 1) / 2 : in);
        const int count = std::min(most, share);
        return lanesFrom(isFar(movement) ? in - count : 0, count);
    }

    /// Whether another road merges into the same exit from this movement's kerb side.
    bool isJoinedFromKerbSide(const Movement& movement) const {
        const auto mouth = [&](const Movement& m) {
            const Lane& lane = map_.lanes[inOf(m).front()];
            return Vec2(lane.pointAt(lane.length));
        };
        const Vec2 heading = -directionOf(map_, junction_.arms[movement.fromArm]);
        return std::ranges::any_of(movements_, [&](const Movement& other) {
            return other.toArm == movement.toArm && other.fromArm != movement.fromArm &&
                   other.direction == TurnDirection::Straight &&
                   (cross(heading, mouth(other) - mouth(movement)) < 0) ==
                       (map_.authored.driveOn == DrivingSide::Right);
        });
    }

    void connect(const Movement& movement, const LaneSet& lanes) {
        const std::vector<LaneIndex>& out = outOf(movement);
        const bool straight = movement.direction == TurnDirection::Straight;
        const bool keepInside = straight ? isJoinedFromKerbSide(movement) : isFar(movement);
        const int shift = keepInside ? static_cast<int>(std::ssize(out) - std::ssize(lanes)) : 0;
        for (int i = 0; i < std::ssize(lanes); ++i) {
            const int target = std::clamp(i + shift, 0, static_cast<int>(out.size()) - 1);
            links_.push_back({inOf(movement)[lanes[i]], out[target], &movement});
        }
    }

    /// The link of a movement whose lane at one end lies nearest to `lane`.
    LaneLink nearestLink(const Movement& movement, LaneIndex LaneLink::*end, LaneIndex lane) const {
        return *std::ranges::min_element(links_, {}, [&](const LaneLink& link) {
            return link.movement == &movement
                       ? std::abs(map_.lanes[link.*end].fromKerb - map_.lanes[lane].fromKerb)
                       : 1000;
        });
    }

    void openRingExit(const Movement& movement) {
        for (const LaneIndex lane : inOf(movement)) {
            const auto takesIt = [&](const LaneLink& link) {
                return link.from == lane && link.movement == &movement;
            };
            if (leavesRing(movement) && std::ranges::none_of(links_, takesIt)) {
                links_.push_back({lane, nearestLink(movement, &LaneLink::from, lane).to, &movement});
            }
        }
    }

    /// A lane with no way on merges into the nearest one that has.
    void takeInStrandedLanes(const Movement& movement) {
        for (const LaneIndex lane : inOf(movement)) {
            if (std::ranges::count(links_, lane, &LaneLink::from) == 0) {
                links_.push_back({lane, nearestLink(movement, &LaneLink::from, lane).to, &movement});
            }
        }
    }

    /// A turning vehicle may take any lane of its exit; one that goes straight on only a lane that opens.
    /// Authored connections gain only a lane that nothing else leads to.
    void fanOut(const Movement& movement) {
        const bool authored = std::ranges::count(authored_, &movement) > 0;
        const bool straight = movement.direction == TurnDirection::Straight;
        for (const LaneIndex lane : outOf(movement)) {
            const bool fed = std::ranges::any_of(links_, [&](const LaneLink& link) {
                return link.to == lane &&
                       (authored || (straight ? link.movement->direction == TurnDirection::Straight
                                              : link.movement == &movement));
            });
            if (!fed) {
                links_.push_back({nearestLink(movement, &LaneLink::to, lane).from, lane, &movement});
            }
        }
    }

    const Map& map_;
    const Junction& junction_;
    std::span<const Movement> movements_;
    std::vector<const Movement*> authored_;
    std::vector<LaneLink> links_;
};

}  // namespace

std::vector<LaneLink> linkLanes(const Map& map, const Junction& junction,
                                std::span<const Movement> movements) {
    return Linker(map, junction, movements).link();
}

}  // namespace backlot
