#include "core/driving/tactics/police.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/tactics/block.h"
#include "core/driving/tactics/follow.h"
#include "core/driving/tactics/ram.h"

namespace backlot {
namespace {

constexpr Field kPoliceFields[] = {
    FIELD(Police, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Police, height, Unit::Metres, "At which it follows, if it flies or dives"),
    FIELD(Police, restsUntil, Unit::Frame, "Until when it only cruises, as it found no way to its quarry"),
    FIELD(Police, siren, "When it sounds its siren"),
    PADDING(Police, padding),
};

constexpr auto kPoliceTransitions = spokesUpTo<PoliceState, PoliceState::Block>();

Because wantedBelow(const DriveContext& ctx, float level) {
    const int wanted = ctx.quarry->wanted;
    return when(static_cast<float>(wanted) < level,
                {Why::WantedTooLittle, ctx.quarry->id, 1.0 * wanted, level});
}

Because objectionToForce(const Police& self, const DriveContext& ctx) {
    return firstOf({when(!ctx.type.hasWheels(), Why::HasNoWheels),
                    when(!ctx.quarry->drives, Why::TargetHasNoWheels),
                    when(self.siren == SirenPolicy::Never, Why::KeepsQuiet)});
}

/// Of two that began at once, the first keeps the job.
Because otherBlocker(const DriveContext& ctx) {
    const bool blocks = ctx.find<Block>() != nullptr;
    for (const Briefing& other : ctx.around.briefings) {
        if (other.role == Role::Blocks && other.who != ctx.vehicle.id && other.quarry &&
            other.quarry->id == ctx.quarry->id && (!blocks || other.who < ctx.vehicle.id)) {
            return {Why::AnotherBlocks, other.who};
        }
    }
    return {};
}

Candidate<PoliceState> chooseTactic(const Police& self, DriveContext& ctx) {
    constexpr float kHeaviest = 2.5F;  // times its own mass
    const MissionTuning& tuning = ctx.missionTuning();
    const Quarry* quarry = ctx.quarry;
    const Because invalid =
        firstOf({when(quarry == nullptr, Why::TargetAbsent),
                 when(quarry != nullptr && quarry->id == ctx.vehicle.id, Why::TargetIsAboard),
                 when(ctx.now() < self.restsUntil, Why::TargetUnreachable)});
    if (quarry == nullptr || invalid) {
        return weigh<PoliceState>(ctx, {{PoliceState::Block, {}, invalid},
                                        {PoliceState::Ram, {}, invalid},
                                        {PoliceState::Follow, {}, invalid},
                                        {PoliceState::Cruise, invalid, {}}});
    }
    const Because wanted(Why::IsWanted, quarry->id, quarry->wanted);
    const Because heavy = when(quarry->mass > kHeaviest * ctx.vehicle.handling.mass,
                               {Why::IsTooHeavy, quarry->id, quarry->mass});
    return weigh<PoliceState>(
        ctx, {{PoliceState::Block, wanted,
               firstOf({wantedBelow(ctx, tuning.blockFrom), objectionToForce(self, ctx), otherBlocker(ctx)})},
              {PoliceState::Ram, wanted,
               firstOf({wantedBelow(ctx, tuning.ramFrom), objectionToForce(self, ctx), heavy,
                        when(quarry->stands() && otherBlocker(ctx), {Why::IsBlocked, quarry->id})})},
              {PoliceState::Follow, wanted, wantedBelow(ctx, tuning.followFrom)},
              {PoliceState::Cruise, wanted, {}}});
}

Step update(Police& self, DriveContext& ctx) {
    constexpr Frame kRest = 5 * kFramesPerSecond;
    self.restsUntil = ctx.childOutcome() == Outcome::Failed ? ctx.now() + kRest : self.restsUntil;
    const Candidate<PoliceState> chosen = chooseTactic(self, ctx);
    const bool siren = self.siren == SirenPolicy::Always ||
                       (self.siren == SirenPolicy::Auto && chosen.state != PoliceState::Cruise);
    ctx.mission->resolve.siren = siren;
    if (chosen.state == PoliceState::Block) {
        ctx.child<Block>().speed = self.speed;
    } else if (chosen.state == PoliceState::Ram) {
        ctx.child<Ram>().speed = self.speed;
    } else if (chosen.state == PoliceState::Follow) {
        ctx.child<Follow>() = {.speed = self.speed, .height = self.height, .hurries = siren};
    } else if (ctx.type.hasWheels()) {
        ctx.child<RouteOwner>().speed = self.speed;
    } else {
        ctx.child<Stop>().cause = chosen.because;
    }
    return throughHub(ctx, chosen);
}

}  // namespace

DESCRIBE_RECORD(Police, kPoliceFields);
const TaskType Police::kTask = describeTask<Police, DriveContext, update>(kPoliceTransitions);

}  // namespace backlot
