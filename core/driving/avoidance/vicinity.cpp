#include "core/driving/avoidance/vicinity.h"

#include "core/driving/avoidance/hazards.h"
#include "core/driving/safe_speed.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr double kMargin = 0.25;  // m round the body
constexpr double kStep = 0.4;     // m

Vec2 turned(Vec2 direction, double degrees) {
    const Vec2 turn = directionOf(degrees);
    return direction * turn.x + leftOf(direction) * turn.y;
}

}  // namespace

Vicinity::Vicinity(const RoadRules& rules, const DrivingState& state, std::span<const Vehicle> vehicles,
                   const Vehicle& own, double reach, const Workers& workers)
    : map_(rules.map), own_(own), type_(rules.types[own.type]),
      towed_(own.trailer >= 0 ? &rules.types[type_.trailer] : nullptr),
      trailing_(own.trailer >= 0 ? state.trailers[own.trailer].forward : own.forward) {
    const double around = reach + type_.overallLength();
    const Footprint body = own.footprint(type_);
    for (const Footprint& wall :
         wallsIn(rules.level, workers, body.bounds().grown(reach + 1 + type_.towedLength), own.position.z)) {
        add(wall, {}, false);
    }
    const auto addMover = [&](const auto& mover) {
        const double ahead =
            std::copysign(stoppingDistance(std::abs(mover.speed), state.tuning), mover.speed);
        const Footprint footprint = mover.footprint(rules.types[mover.type]);
        if (!mover.id || mover.id.as(EntityKind::Vehicle) == own.id ||
            glm::distance(mover.position, own.position) > around + footprint.halfLength + std::abs(ahead) ||
            std::abs(mover.position.z - own.position.z) > kOtherFloor + std::abs(ahead) / 10) {
            return;
        }
        Footprint stretched = footprint;
        stretched.centre += Vec3(footprint.forward * (ahead / 2), 0);
        stretched.halfLength += std::abs(ahead) / 2;
        // One that is heading for the vehicle has seen it, and waiting for it would help neither.
        add(overlapDepth(stretched, body) > -kMargin ? footprint : stretched, mover.id,
            std::abs(mover.speed) >= kStanding);
    };
    std::ranges::for_each(vehicles, addMover);
    std::ranges::for_each(state.trailers, addMover);
}

void Vicinity::add(const Footprint& footprint, EntityId id, bool moves) {
    const auto allowanceOf = [&](const Footprint& part) {
        const double depth = overlapDepth(part, footprint);
        return depth > 0 ? depth + 0.005 : 0;
    };
    const Vec2 axle(frontAxleOf(own_, type_));
    const Vec2 forward(own_.forward);
    things_.push_back({footprint, id, moves, allowanceOf(bodyAt(axle, forward)),
                       towed_ ? allowanceOf(trailerAt(axle, forward, trailing_)) : 0});
}

Vec2 Vicinity::hitchAt(Vec2 axle, Vec2 forward) const {
    return axle + forward * (type_.hitch - type_.wheelbase);
}

Footprint Vicinity::trailerAt(Vec2 axle, Vec2 forward, Vec2 trailing) const {
    return {Vec3(hitchAt(axle, forward) - trailing * towed_->axleAhead(), own_.position.z), trailing,
            towed_->length / 2 + kMargin, towed_->width / 2 + kMargin};
}

Footprint Vicinity::bodyAt(Vec2 axle, Vec2 forward) const {
    return {Vec3(axle - forward * type_.axleAhead(), own_.position.z), forward, type_.length / 2 + kMargin,
            type_.width / 2 + kMargin};
}

bool Vicinity::isOnRoad(Vec3 point) const {
    constexpr double kGutter = 0.1;  // m
    return map_.strips.covers(map_.lanes, point, kGutter);
}

bool Vicinity::hasWheelsOnRoad(Vec2 axle, Vec2 forward) const {
    const Vec2 across = leftOf(forward) * (type_.width / 2 - 0.1);
    const Vec2 rear = axle - forward * type_.wheelbase;
    return std::ranges::all_of(std::array{axle + across, axle - across, rear + across, rear - across},
                               [&](Vec2 wheel) {
                                   return isOnRoad({wheel, own_.position.z});
                               });
}

Probe Vicinity::drive(double length, const std::function<Vec2(Vec2)>& wheels) const {
    Probe probe{.axle = Vec2(frontAxleOf(own_, type_)), .forward = Vec2(own_.forward)};
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(length) / kStep)));
    bool onRoad = true;
    Vec2 trailing = trailing_;
    for (int step = 0; step < steps; ++step) {
        const Vec2 moved = wheels(probe.forward) * (length / steps);
        const Vec2 axle = probe.axle + moved;
        const Vec2 forward = trailed(probe.forward, moved, type_.wheelbase);
        const Footprint body = bodyAt(axle, forward);
        if (towed_) {
            trailing = trailed(trailing, hitchAt(axle, forward) - hitchAt(probe.axle, probe.forward),
                               towed_->wheelbase);
        }
        const Footprint trailer = towed_ ? trailerAt(axle, forward, trailing) : Footprint();
        const auto struck = std::ranges::find_if(things_, [&](const Thing& thing) {
            return overlapDepth(body, thing.footprint) > thing.allowed ||
                   (towed_ && overlapDepth(trailer, thing.footprint) > thing.allowedTrailer);
        });
        const bool overEdge = map_.ground.contains(probe.axle) && !map_.ground.grown(-1).contains(axle) &&
                              glm::dot(moved, axle - map_.ground.centre()) > 0;
        if (struck != things_.end() || overEdge) {
            probe.blocked = true;
            probe.blocker = overEdge ? EntityId() : struck->id;
            probe.blockerMoves = !overEdge && struck->moves;
            break;
        }
        probe.axle = axle;
        probe.forward = forward;
        probe.clear += std::abs(length) / steps;
        onRoad = onRoad && hasWheelsOnRoad(axle, forward);
        probe.onRoad = onRoad ? probe.clear : probe.onRoad;
    }
    return probe;
}

Probe Vicinity::towards(Vec2 direction, double length) const {
    const double lock = 0.9 * type_.handling.lock;
    const double leastCosine = std::cos(toRadians(lock));
    return drive(length, [&](Vec2 forward) {
        return glm::dot(forward, direction) >= leastCosine
                   ? direction
                   : turned(forward, std::copysign(lock, cross(forward, direction)));
    });
}

Probe Vicinity::onArc(float steer, double length) const {
    return drive(length, [&](Vec2 forward) { return turned(forward, steer * own_.handling.lock); });
}

bool isWallBetween(const LevelNavMesh& level, const Workers& workers, Vec3 from, Vec2 to, double width) {
    const Vec2 between = to - Vec2(from);
    const Footprint corridor{from + Vec3(between / 2.0, 0), unitOr(between), glm::length(between) / 2,
                             width / 2};
    return std::ranges::any_of(wallsIn(level, workers, corridor.bounds(), from.z),
                               [&](const Footprint& wall) { return overlap(corridor, wall); });
}

}  // namespace backlot
