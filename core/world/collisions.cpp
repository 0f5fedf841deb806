#include "core/world/collisions.h"

#include "core/driving/drive_context.h"
#include "core/driving/missions/mission_board.h"
#include "core/driving/reactions/recover.h"
#include "core/driving/route/go_to.h"
#include "core/world/task_list.h"

namespace backlot {
namespace {

constexpr double kLookAhead = 0.45;   // s
constexpr double kLongestReach = 40;  // m between the centres of two things that may touch in that time

constexpr Frame kContactPin = 2 * kFramesPerSecond;
constexpr Frame kCollisionPin = 5 * kFramesPerSecond;

Footprint footprintAfter(const KinematicBox& box, double seconds) {
    constexpr double kMargin = 0.1;  // m
    const Stance& stance = box.stance;
    const Vec2 forward(stance.forward);
    return {stance.position + Vec3(Vec2(stance.velocity) * seconds, 0),
            unitOr(forward + leftOf(forward) * (stance.yawRate * seconds)), box.size.x / 2 + kMargin,
            box.size.y / 2 + kMargin};
}

bool isNear(const KinematicBox& a, const KinematicBox& b) {
    constexpr double kMargin = 2;  // m
    const double closing = glm::length(a.stance.velocity - b.stance.velocity) * kLookAhead;
    return glm::distance(a.stance.position, b.stance.position) <
           (a.size.x + b.size.x) / 2 + closing + kMargin;
}

bool mayTouch(const KinematicBox& a, const KinematicBox& b) {
    constexpr std::array kShares{0.0, 0.25, 0.5, 0.75, 1.0};
    return std::ranges::any_of(kShares, [&](double share) {
        return overlap(footprintAfter(a, share * kLookAhead), footprintAfter(b, share * kLookAhead));
    });
}

Vec3f sizeOf(const VehicleType& type) {
    return {type.length, type.width, type.height};
}

double eastingOf(const KinematicBox& box) {
    return box.stance.position.x;
}

/// The bodies of a world, from west to east.
class BodyLine {
public:
    explicit BodyLine(const PhysicsState& physics) {
        for (const RealVehicle& real : physics.reals) {
            for (const Body* body : {&real.body, &real.trailer}) {
                if (body->id) {
                    boxes_.push_back({body->id, stanceOf(*body), body->hull.size});
                    bounds_.add(Vec2(body->position));
                }
            }
        }
        std::ranges::stable_sort(boxes_, {}, eastingOf);
        bounds_ = bounds_.grown(kLongestReach);
    }

    std::span<const KinematicBox> around(Vec3 point) const {
        if (!bounds_.contains(Vec2(point))) {
            return {};
        }
        return {std::ranges::lower_bound(boxes_, point.x - kLongestReach, {}, eastingOf),
                std::ranges::upper_bound(boxes_, point.x + kLongestReach, {}, eastingOf)};
    }

private:
    std::vector<KinematicBox> boxes_;
    Bounds bounds_;
};

void answer(World& world, EntityId struck, EntityId other, float impulse, EventSink& events) {
    constexpr float kLeastJolt = 0.5F;  // m/s
    const Vehicle* vehicle = struck ? world.findVehicle(struck.as(EntityKind::Vehicle)) : nullptr;
    const RealVehicle* real = vehicle ? world.realOf(*vehicle) : nullptr;
    if (!real) {
        return;
    }
    const float jolt = impulse / (struck == vehicle->id ? real->body : real->trailer).handling.mass;
    Frame& pinEnds = world.lod.records[real->slot].collisionPinEnds;
    // A scrape makes and breaks contact from frame to frame, and is one collision.
    const bool justNow = pinEnds > events.frame() + kCollisionPin - kFramesPerSecond / 2;
    if (jolt < kLeastJolt || justNow) {
        return;
    }
    pinEnds = events.frame() + kCollisionPin;
    constexpr float kHeavy = 3;  // m/s
    world.vehicles[real->slot].damaged |= jolt > kHeavy;
    const Because because(other ? Why::StruckVehicle : Why::StruckLevel, other, jolt);
    events.emit(EventKind::Collision, vehicle->id, because);
    if (TaskStack* stack = vehicle->tasks >= 0 && !other ? &world.tasks.stacks[vehicle->tasks] : nullptr;
        stack && hasRoot<GoTo>(allTasks(), *stack)) {
        ++static_cast<GoTo*>(stack->recordAt(0))->knocks;
    }
    // A person at the wheel, an urgent order, or a tactic that expects it, deals with it alone.
    const Mission* mission = missionOf(world.driving, real->slot);
    const bool expected = mission && other && mission->quarry == other.as(EntityKind::Vehicle) &&
                          mission->resolve.role >= Role::Rams;
    if (vehicle->tasks >= 0 && !expected &&
        world.tasks.stacks[vehicle->tasks].owner.priority <= kCollisionPriority) {
        if (auto* task = slotsOf(allTasks(), world.fleet(), real->slot, events)
                             .submit<Recover>(TaskSource::Event, kCollisionPriority, because)) {
            task->cause = because;
        }
    }
}

}  // namespace

std::vector<KinematicBox> watchForContact(const Assets& assets, World& world, Frame frame) {
    if (world.physics.reals.empty()) {
        return {};
    }
    const std::vector<VehicleType>& types = assets.setup.vehicleTypes;
    const BodyLine bodies(world.physics);
    std::vector<KinematicBox> boxes;
    const auto watch = [&](const auto& mover, std::uint32_t slot) {
        const std::span<const KinematicBox> around = bodies.around(mover.position);
        if (around.empty()) {
            return;
        }
        // Its preview has moved already, and the bodies have not.
        const Vec2f velocity = mover.forward * mover.speed;
        const KinematicBox box{
            mover.id,
            {mover.position - Vec3(Vec2(velocity) * kFrameSeconds, 0), mover.forward, mover.slope, velocity},
            sizeOf(types[mover.type])};
        bool near = false;
        for (const KinematicBox& body : around) {
            if (body.id.as(EntityKind::Vehicle) == box.id.as(EntityKind::Vehicle) || !isNear(body, box)) {
                continue;
            }
            near = true;
            if (mayTouch(body, box)) {
                world.lod.records[slot].mayTouch = body.id;
                world.lod.records[slot].contactPinEnds = frame + kContactPin;
            }
        }
        if (near) {
            boxes.push_back(box);
        }
    };
    for (std::uint32_t slot = 0; slot < world.vehicles.size(); ++slot) {
        const Vehicle& vehicle = world.vehicles[slot];
        const RealVehicle* real = world.realOf(vehicle);
        if (vehicle.id && (!real || real->seam.answer.reason == AdapterReason::Blocked)) {
            watch(vehicle, slot);
            if (vehicle.trailer >= 0) {
                watch(world.driving.trailers[vehicle.trailer], slot);
            }
        }
    }
    return boxes;
}

void answerCollisions(World& world, std::span<const Contact> before, EventSink& events) {
    for (const Contact& contact : world.physics.contacts) {
        const auto earlier = std::ranges::find_if(before, [&](const Contact& other) {
            return std::minmax(other.first, other.second) == std::minmax(contact.first, contact.second);
        });
        // A steady push is no collision.
        const float impulse = contact.impulse - (earlier != before.end() ? earlier->impulse : 0);
        answer(world, contact.first, contact.second, impulse, events);
        answer(world, contact.second, contact.first, impulse, events);
    }
}

}  // namespace backlot
