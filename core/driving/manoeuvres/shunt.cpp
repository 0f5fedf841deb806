#include "core/driving/manoeuvres/shunt.h"

#include "core/driving/avoidance/hazards.h"
#include "core/driving/control/control_writer.h"

namespace backlot {
namespace {

constexpr Field kShuntFields[] = {
    FIELD(Shunt, origin, Unit::Metres, "From which its leg is measured"),
    FIELD(Shunt, leg, "What it drives"),
    FIELD(Shunt, limiter, "What is in its way, if anything"),
    FIELD(Shunt, speed, Unit::MetresPerSecond, "At full lock, and towards the end"),
    FIELD(Shunt, driven, Unit::Metres, "Of its leg"),
    FIELD(Shunt, heldFor, Unit::Seconds, "Time for which it has stood short of the end"),
    PADDING(Shunt, padding),
};

constexpr double kShuntLook = 5;  // m

/// One frame of a shunt.
struct Shunting {
    Shunt& self;
    DriveContext& ctx;
    const Course& leg = self.leg;
    const double gear = leg.reverses() ? -1 : 1;
    const AxlePose own =
        AxlePose::of(Vec2(ctx.vehicle.position) - self.origin, Vec2(ctx.vehicle.forward), ctx.type);

    const double speed = ctx.speed() + ctx.rollsBackAt();

    double left() const { return leg.length() - self.driven; }

    /// Turns towards the leg by its distance from it and its error of heading.
    double wheelAngle(const AxlePose& wanted) const {
        const double reach = 0.45 * ctx.type.wheelbase + 0.4 * speed;  // m in which an error fades
        const double aside = cross(wanted.forward(), own.at - wanted.at);
        const double turned = angleBetween(wanted.forward(), own.forward());
        const double curvature = leg.curvatureOf(leg.pieceAt(self.driven + 0.03 + 0.2 * speed).first) -
                                 aside / square(reach) - 2 * gear * turned / reach;
        const double lock = toRadians(ctx.vehicle.handling.lock);
        return std::clamp(std::atan(curvature * ctx.type.wheelbase), -lock, lock);
    }

    /// Metres to the first thing that it would touch, if it kept its present error; and what that is.
    Because obstacle(const AxlePose& wanted) const {
        constexpr double kStep = 0.15;   // m
        constexpr double kBerth = 0.03;  // m
        const std::vector<Hazard> hazards = hazardsNear(ctx, 30, ctx.type.length + kShuntLook);
        const Footprint here = ctx.vehicle.footprint(ctx.type);
        const double look = std::min(left(), kShuntLook);
        for (int step = 1; (step - 1) * kStep < look; ++step) {
            const double ahead = std::min(step * kStep, look);
            AxlePose pose = leg.poseAt(self.driven + ahead);
            const double fades = std::max(0.0, 1 - ahead / ctx.type.wheelbase);
            pose.at += self.origin + (own.at - wanted.at) * fades;
            pose.heading += angleBetween(wanted.forward(), own.forward()) * fades;
            const Footprint body = pose.body(ctx.type, ctx.vehicle.position.z);
            for (const Hazard& hazard : hazards) {
                // One that moves needs room to stop, unless it is too late to leave it any.
                Footprint taken = hazard.body;
                const double stopping = hazard.speed * (0.5 + std::abs(hazard.speed) / 6);
                taken.centre += Vec3(taken.forward * (stopping / 2), 0);
                taken.halfLength += std::abs(stopping) / 2;
                taken = overlapDepth(here, taken) > 0 ? hazard.body : taken;
                if (overlapDepth(body, taken) > std::max(-kBerth, overlapDepth(here, taken) + 0.002)) {
                    return {hazard.id ? Why::WaitsBehind : Why::BrakesForObject, hazard.id,
                            std::max(ahead - kStep, 0.0)};
                }
            }
        }
        return walker(look);
    }

    Because walker(double look) const {
        constexpr double kKept = 0.7;  // m
        const Lookout& lookout = ctx.around.senses.lookout;
        const auto seen =
            lookout ? lookout(ctx.vehicle.pointAhead(gear * ctx.type.length / 2), own.forward() * gear,
                              std::min(look, 2.5) + kKept, ctx.type.width / 2 + 0.4)
                    : std::nullopt;
        return seen && seen->who != ctx.vehicle.id
                   ? Because(Why::BrakesForUnit, seen->who, std::max(seen->distance - kKept, 0.0))
                   : Because();
    }

    /// It slows for each turn of the wheel, and waits for the wheel to come round.
    double speedFor(double wheel) const {
        constexpr double kBraking = 1.3;  // m/s²
        constexpr double kAtJoint = 0.9;  // m/s, for a turn from straight to full lock
        constexpr double kLags = 0.3;     // of full lock
        const auto [piece, toJoint] = leg.pieceAt(self.driven);
        const double room = self.limiter ? std::min<double>(left(), self.limiter.value) : left();
        const double top =
            self.speed * (leg.sides[piece] == 0 ? 2.5 : (left() > 2 * ctx.type.length ? 1.6 : 1));
        const double lag = std::abs(toDegrees(wheel) / std::max(ctx.vehicle.handling.lock, 1.0F) -
                                    ctx.vehicle.controls.steer);
        const int swing =
            piece + 1 < leg.count ? std::max(std::abs(leg.sides[piece + 1] - leg.sides[piece]), 1) : 1;
        const double most =
            std::min({top, std::sqrt(2 * kBraking * std::max(room, 0.0)), 0.15 + 2.2 * room,
                      std::sqrt(square(kAtJoint / swing) + 2 * kBraking * std::max(toJoint, 0.0))});
        return room < 0.02 || (lag > kLags && speed < 0.15) ? 0
                                                            : std::min(most, lag > kLags ? kAtJoint : most);
    }

    Step run() const {
        constexpr double kThere = 0.02;  // m
        constexpr double kAstray = 0.8;  // m
        constexpr float kPatience = 3;   // s
        AxlePose wanted = leg.poseAt(self.driven);
        self.driven += static_cast<float>(gear * glm::dot(own.at - wanted.at, wanted.forward()));
        wanted = leg.poseAt(self.driven);
        self.limiter = obstacle(wanted);

        const double wheel = wheelAngle(wanted);
        auto& writer = ctx.child<ControlWriter>();
        writer.point =
            Vec2(frontAxleOf(ctx.vehicle, ctx.type)) + AxlePose{{}, own.heading + wheel}.forward() * 3.0;
        writer.speed = static_cast<float>(speedFor(wheel));
        writer.reverses = leg.reverses();
        writer.turnsWheel = true;

        const bool stands = speed < 0.05;
        self.heldFor = stands ? self.heldFor + ctx.slice : 0;
        if (stands && left() < 2 * kThere) {
            return done({Why::EndsLeg, {}, self.driven});
        }
        if (const double away = glm::distance(own.at, wanted.at); away > kAstray) {
            return fail({Why::StraysFromCourse, {}, away});
        }
        return self.heldFor > kPatience
                   ? fail(self.limiter ? self.limiter : Because(Why::Stuck, {}, self.heldFor))
                   : stay();
    }
};

Step update(Shunt& self, DriveContext& ctx) {
    ctx.manoeuvre = Manoeuvre::OffRoad;
    ctx.thought.blockedAt = ctx.reading();
    if (!ctx.body) {
        ctx.child<ControlWriter>().point = Vec2(ctx.vehicle.pointAhead(ctx.type.length));
        return stay();  // It has one from the next frame.
    }
    ctx.route = {};
    return Shunting{self, ctx}.run();
}

}  // namespace

Shunt& shuntStraight(DriveContext& ctx, double metres, float speed) {
    const AxlePose own = AxlePose::of(Vec2(ctx.vehicle.position), Vec2(ctx.vehicle.forward), ctx.type);
    auto& shunt = ctx.child<Shunt>();
    shunt.origin = own.at;
    shunt.leg = Course::straight(own.heading, metres);
    shunt.speed = speed;
    shunt.driven = 0;
    return shunt;
}

DESCRIBE_RECORD(Shunt, kShuntFields);
const TaskType Shunt::kTask = describeTask<Shunt, DriveContext, update>({});

}  // namespace backlot
