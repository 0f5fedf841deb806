#include "core/world/physics_step.h"

#include "core/physics/bullet/bullet_adapter.h"
#include "core/world/collisions.h"
#include "core/world/tier_change.h"
#include <utility>

namespace backlot {
namespace {

Request requestOf(const World& world, const Vehicle& vehicle, SeamFault fault) {
    Request request{fault == SeamFault::LostHandle ? EntityId() : vehicle.id,
                    world.driving.cabs[world.slotOf(vehicle)].authority.owner,
                    vehicle.preview,
                    vehicle.controls,
                    vehicle.handling.mass,
                    vehicle.handling.status()};
    request.preview.speed += fault == SeamFault::GarbledRequest ? kGarble : 0;
    return request;
}

/// Of a vehicle or a trailer.
template <class Mover>
void takePose(Mover& mover, const Body& body) {
    const Stance stance = stanceOf(body);
    mover.position = stance.position;
    mover.forward = stance.forward;
    mover.slope = stance.slope;
    mover.speed =
        std::copysign(glm::length(stance.velocity), glm::dot(stance.velocity, stance.forward)) + 0.0F;
}

}  // namespace

PhysicsStepper::PhysicsStepper(const Assets& assets, const Workers& workers)
    : assets_(assets), bullet_(makeBulletAdapter(*assets.level, workers)),
      game_(assets.setup.game.get(), *bullet_) {}

PhysicsAdapter& PhysicsStepper::adapterOf(const World& world) {
    if (world.physics.adapter == AdapterKind::Game) {
        return game_;
    }
    return world.physics.adapter == AdapterKind::Bullet ? *bullet_ : null_;
}

/// Call it after the bodies have moved.
void PhysicsStepper::noteStandIn(World& world, EventSink& events) const {
    const bool silent = !game_.answered();
    if (world.physics.adapter == AdapterKind::Game && !bodies_.empty() &&
        std::exchange(world.physics.gameIsSilent, silent) != silent) {
        events.emit(EventKind::Notice, {}, silent ? Why::GameIsSilent : Why::UsesGameAdapter);
    }
}

void PhysicsStepper::passThroughSeam(World& world, RealVehicle& real, EventSink& events) {
    const Vehicle& vehicle = world.vehicles[real.slot];
    Seam& seam = real.seam;
    const bool isNew = seam.answer.verdict == Verdict::NotAsked;
    const Why reasonBefore = seam.reason();
    const Why staleBefore = seam.snapshot.staleCopy().reason;
    const SeamFault fault = world.physics.faultOf(vehicle.id);
    const ScriptedAdapter adapter(adapterOf(world), fault);

    if (fault != SeamFault::StaleRequest || isNew) {
        seam.request = requestOf(world, vehicle, fault);
    }
    const Judgement judgement = adapter.judge(seam.request);
    seam.answer = judgement.answer;
    // An answer that has not come yet leaves the last intent standing; any other refusal withdraws it.
    if (seam.pending.write(judgement.intent, vehicle.id, seam.request) != IntentWrite::Written &&
        seam.answer.reason != AdapterReason::Late) {
        seam.pending.clear();
    }

    // Physics changes none of the three copies, so this is also how they stand when the frame ends.
    seam.takeSnapshot(vehicle.preview, events.frame(), adapter.period());
    if (isNew || seam.reason() != reasonBefore) {
        events.emit(EventKind::Seam, vehicle.id, seam.reason()).state =
            static_cast<std::uint8_t>(seam.snapshot.summary);
    }
    if (const Because stale = seam.snapshot.staleCopy(); stale.reason != staleBefore) {
        events.emit(EventKind::Notice, vehicle.id, stale.reason == Why::None ? Why::CopiesAgree : stale);
    }
}

/// Steps the bodies whose adapter is blocked, or else all the others.
std::vector<Contact> PhysicsStepper::move(World& world, PhysicsAdapter& adapter,
                                          std::span<const KinematicBox> obstacles, bool blocked) {
    const auto forEachBody = [&](const auto& visit) {
        for (RealVehicle& real : world.physics.reals) {
            if ((real.seam.answer.reason == AdapterReason::Blocked) == blocked) {
                visit(real, real.body);
                if (real.trailer.id) {
                    visit(real, real.trailer);
                }
            }
        }
    };
    bodies_.clear();
    intents_.clear();
    forEachBody([&](const RealVehicle& real, const Body& body) {
        bodies_.push_back(body);
        intents_.push_back(real.seam.pending.intent);
    });
    if (bodies_.empty()) {
        return {};
    }
    std::vector<Contact> contacts = adapter.step({intents_, bodies_, obstacles, world.frame + 1});
    auto moved = bodies_.begin();
    forEachBody([&](const RealVehicle&, Body& body) { body = *moved++; });
    return contacts;
}

void PhysicsStepper::step(World& world, EventSink& events) {
    PhysicsState& physics = world.physics;
    std::erase_if(physics.faults, [&](const InjectedFault& fault) { return fault.until < events.frame(); });
    dropUnusedBodies(world);
    for (RealVehicle& real : physics.reals) {
        passThroughSeam(world, real, events);
        // A body needs a mass, and brakes to stop with, even while its vehicle has no handling to drive with.
        const Vehicle& vehicle = world.vehicles[real.slot];
        if (vehicle.handling.status() == HandlingStatus::Ready) {
            real.body.handling = vehicle.handling;
        }
    }

    const std::vector<KinematicBox> obstacles = watchForContact(assets_, world, events.frame());
    ScriptedAdapter blocked(adapterOf(world), SeamFault::Blocked);
    move(world, blocked, {}, true);
    const std::vector<Contact> before =
        std::exchange(physics.contacts, move(world, adapterOf(world), obstacles, false));
    noteStandIn(world, events);
    for (const RealVehicle& real : physics.reals) {
        Vehicle& vehicle = world.vehicles[real.slot];
        takePose(vehicle, real.body);
        if (vehicle.trailer >= 0) {
            takePose(world.driving.trailers[vehicle.trailer], real.trailer);
        }
    }
    answerCollisions(world, before, events);
}

void PhysicsStepper::introduce(World& world, EventSink& events) {
    for (RealVehicle& real : world.physics.reals) {
        if (real.seam.answer.verdict == Verdict::NotAsked) {
            passThroughSeam(world, real, events);
        }
    }
}

}  // namespace backlot
