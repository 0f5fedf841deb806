#include "core/driving/avoidance/weaving.h"

#include "core/driving/avoidance/hazards.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

constexpr double kSeesTraffic = 140;    // m
constexpr double kSeesWalls = 45;       // m
constexpr double kWeavingBerth = 0.45;  // m beside the body
constexpr float kWeavingBraking = 5;    // m/s²

/// A hazard as a box on the track, in metres from the vehicle's nose and from the quarry's line.
struct Intruder {
    double tail = 0;
    double nose = 0;
    double right = 0;
    double left = 0;
    double pace = 0;  ///< m/s along the track
    EntityId id;

    bool comesAtIt() const { return pace < -1; }
};

/// What a vehicle sees of the lines that it could take.
class Lines {
public:
    explicit Lines(const DriveContext& ctx)
        : ctx_(ctx), quarry_(*ctx.quarry), halfWidth_(ctx.type.width / 2 + kWeavingBerth) {
        for (const Hazard& hazard : hazardsNear(ctx, kSeesTraffic, kSeesWalls)) {
            if (!hazard.id) {
                addWall(hazard.body);
            } else if (hazard.id != quarry_.id || !ctx.mission->resolve.touches) {
                add(hazard);
            }
        }
    }

    /// Metres of road over which it makes most of a move to another line.
    double steeringLength() const { return 3 + 0.7 * ctx_.speed(); }

    /// What is level with it, or about to be, between its own line and that one.
    const Intruder* barring(double aside) const {
        const double own = quarry_.own.aside;
        const auto found = std::ranges::find_if(intruders_, [&](const Intruder& one) {
            const double gaining = one.pace - ctx_.speed();
            const bool level = one.tail < 0.5 + std::max(0.0, -gaining) * 0.6 &&
                               one.nose > -ctx_.type.overallLength() - 1 - std::max(0.0, gaining);
            const bool towards = ((one.left + one.right) / 2 - own) * (aside - own) > 0;
            return level && towards && one.left > std::min(own, aside) - halfWidth_ &&
                   one.right < std::max(own, aside) + halfWidth_ && !isOn(one, own, -kWeavingBerth);
        });
        return found != intruders_.end() ? &*found : nullptr;
    }

    /// The mean speed that it could keep up on a line, and what sets it.
    std::pair<double, const Intruder*> prospectOn(double aside, bool heedsQuarry) const {
        std::pair<double, const Intruder*> best{kInfinity, nullptr};
        for (const Intruder& one : intruders_) {
            const double horizon = one.comesAtIt() ? 4.5 : 2.5;  // s
            const double speed = std::max(0.0, one.pace + (one.tail - 4) / horizon);
            if (one.nose > 0 && isOn(one, aside) && (heedsQuarry || one.id != quarry_.id) &&
                speed < best.first) {
                best = {speed, &one};
            }
        }
        return best;
    }

    /// For all that it will not have steered clear of by the time that it gets there.
    void lowerFor(SpeedCap& cap, double aside) const {
        const DrivingTuning firm{.braking = kWeavingBraking};
        for (const Intruder& one : intruders_) {
            const double done = std::clamp((one.tail - 1) / (1.6 * steeringLength()), 0.0, 1.0);
            if (one.tail < -0.5 ||
                !isOn(one, std::lerp(quarry_.own.aside, aside, done), -kWeavingBerth / 2)) {
                continue;
            }
            // It keeps room to pull out round what stands, unless it is going to stay there.
            const double kept =
                one.pace < 1 && !isOn(one, aside) ? 1 : (one.pace < 1 && one.id != quarry_.id ? 4.5 : 1.5);
            const double room = one.comesAtIt() ? one.tail * 0.45 : one.tail;
            const float safe = safeSpeed(static_cast<float>(room - kept),
                                         static_cast<float>(std::max(one.pace, 0.0)), 0.35F, firm);
            cap.lowerTo(safe, {one.id ? (one.pace < kStanding ? Why::WaitsBehind : Why::Follows)
                                      : Why::BrakesForObject,
                               one.id, std::max(one.tail, 0.0)});
        }
    }

    /// Whether its wheels would stay within so many metres of the carriageway for the next two seconds.
    bool keepsToRoad(double aside, double margin) const {
        const double reach = 8 + 2 * ctx_.speed();
        return !quarry_.track.isOnRoad() || std::ranges::all_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
            const TrackSpot wheel{quarry_.own.along + share * reach,
                                  aside + std::copysign(ctx_.type.width / 2, aside)};
            return ctx_.map.strips.covers(ctx_.map.lanes, quarry_.track.pointAt(wheel), margin);
        });
    }

private:
    bool isOn(const Intruder& one, double aside, double more = 0) const {
        return one.left > aside - halfWidth_ - more && one.right < aside + halfWidth_ + more;
    }

    void add(const Hazard& hazard) {
        constexpr double kForeseen = 2.5;  // s
        constexpr double kWide = 45;       // m
        const Footprint& body = hazard.body;
        const TrackSpot spot = quarry_.track.locate(Vec2(body.centre));
        const Vec2 along = quarry_.track.directionAt(spot.along);
        const double ahead = spot.along - quarry_.own.along - ctx_.type.length / 2;
        Intruder one{ahead - body.reachAlong(along),
                     ahead + body.reachAlong(along),
                     spot.aside - body.reachAlong(leftOf(along)),
                     spot.aside + body.reachAlong(leftOf(along)),
                     hazard.speed * glm::dot(body.forward, along),
                     hazard.id};
        // One that crosses the track takes up all that it will have covered by the time that they meet.
        if (const double sine = cross(along, body.forward); std::abs(sine) > 0.5 && one.tail > 0) {
            const double drift =
                hazard.speed * sine *
                std::min(kForeseen, (one.nose + ctx_.type.length) / std::max<double>(ctx_.speed(), 1));
            (drift > 0 ? one.left : one.right) += drift;
        }
        if (std::abs(spot.aside) < kWide) {
            intruders_.push_back(one);
        }
    }

    /// In pieces, so that a long one on a bend does not seem to fill the road.
    void addWall(const Footprint& wall) {
        constexpr double kPiece = 3;  // m
        const int pieces = 1 + static_cast<int>(2 * wall.halfLength / kPiece);
        for (int piece = 0; piece < pieces; ++piece) {
            const double half = wall.halfLength / pieces;
            const Vec2 centre = wall.toWorld({(2 * piece + 1) * half - wall.halfLength, 0});
            if (glm::distance(centre, Vec2(ctx_.vehicle.position)) < kSeesWalls) {
                add({{Vec3(centre, wall.centre.z), wall.forward, half, 0}});
            }
        }
    }

    const DriveContext& ctx_;
    const Quarry& quarry_;
    double halfWidth_;
    std::vector<Intruder> intruders_;
};

/// Speed counts most, then keeping to the wanted line, then keeping off the pavement, then not swerving.
double bestLine(const Lines& lines, const DriveContext& ctx, double wanted, double speed) {
    constexpr double kApart = 0.7;  // m
    constexpr int kEachSide = 10;
    constexpr double kForLine = 0.6;  // m/s for each metre
    constexpr double kForSteadiness = 0.35;
    constexpr double kForPavement = 4;  // m/s
    const Quarry& quarry = *ctx.quarry;
    const double own = quarry.own.aside;
    const double pavement = ctx.vehicle.position.z < 0.3 ? 2.2 : 0;  // m; a bridge may have none
    const bool passes = std::abs(wanted) > quarry.clearAside(ctx.type);
    double best = own;
    double bestScore = -kInfinity;
    for (int line = 0; line <= 2 * kEachSide + 1; ++line) {
        const int steps = (line + 1) / 2 * (line % 2 == 0 ? 1 : -1);
        const double aside = line > 2 * kEachSide ? own : wanted + steps * kApart;
        double score = std::min(lines.prospectOn(aside, passes).first, speed) -
                       kForLine * std::abs(aside - wanted) - kForSteadiness * std::abs(aside - own);
        if (score <= bestScore || (aside != own && lines.barring(aside) != nullptr)) {
            continue;
        }
        if (line > 0 && !lines.keepsToRoad(aside, 0.1)) {
            score -= aside == own || lines.keepsToRoad(aside, pavement) ? kForPavement : kInfinity;
        }
        if (score > bestScore) {
            best = aside;
            bestScore = score;
        }
    }
    return best;
}

void slowForBends(const DriveContext& ctx, double aside, SpeedCap& cap) {
    constexpr double kSpan = 4;        // m
    constexpr double kSideways = 5.5;  // m/s²
    const Track& track = ctx.quarry->track;
    for (int step = 0; step * kSpan < kSpan + square(ctx.speed()) / kWeavingBraking; ++step) {
        const double along = ctx.quarry->own.along + step * kSpan;
        const double bend = angleBetween(track.directionAt(along), track.directionAt(along + kSpan)) / kSpan;
        const double radius = std::max(1 / std::max(std::abs(bend), 1e-4) - (bend > 0 ? aside : -aside), 3.0);
        const auto most =
            static_cast<float>(std::sqrt(kSideways * radius + 1.6 * kWeavingBraking * step * kSpan));
        cap.lowerTo(most, {Why::SlowsForRoadAhead, {}, most});
    }
}

}  // namespace

void weave(const Avoidance& self, DriveContext& ctx, Outlook& outlook) {
    constexpr double kPatience = 1.5;  // s for which it stands behind something before it backs up
    const Quarry& quarry = *ctx.quarry;
    const Lines lines(ctx);
    const double aside = bestLine(lines, ctx, quarry.track.locate(self.point).aside, self.speed);
    const Vec2 axle(frontAxleOf(ctx.vehicle, ctx.type));
    const TrackSpot at = quarry.track.locate(axle);
    const Vec2 along = quarry.track.directionAt(at.along + 0.1 * ctx.speed());
    const double length = lines.steeringLength();
    const double steepest = length * (ctx.speed() < 6 ? 0.8 : 0.35);
    outlook.point = axle + along * length + leftOf(along) * std::clamp(aside - at.aside, -steepest, steepest);

    slowForBends(ctx, aside, outlook.cap);
    lines.lowerFor(outlook.cap, aside);
    if (outlook.cap.speed < 0.3F && self.speed > 1 && lines.prospectOn(aside, true).first > 2 &&
        secondsOf(ctx.now() - ctx.thought.movedAt) > kPatience) {
        outlook.turnFor = outlook.cap.because;
    }
}

Because obstacleOnLine(const DriveContext& ctx, double aside) {
    const Lines lines(ctx);
    if (!lines.keepsToRoad(aside, 0.3)) {
        return Why::NoRoadThere;
    }
    const auto [speed, intruder] = lines.prospectOn(aside, false);
    if (intruder == nullptr || speed > ctx.quarry->pace() + (intruder->comesAtIt() ? 6 : -1)) {
        return {};
    }
    return {intruder->id ? Why::LineIsTaken : Why::LineIsWalled, intruder->id, std::max(intruder->tail, 0.0)};
}

double betterSide(const DriveContext& ctx, double gap) {
    const Quarry& quarry = *ctx.quarry;
    const auto appealOf = [&](double side) {
        constexpr double kAhead = 10;  // m
        const Vec3 point = quarry.track.pointAt({kAhead, side * (quarry.clearAside(ctx.type) + gap)});
        int appeal = 0;
        for (const LaneSpot& spot : ctx.map.strips.spotsNear({Vec2(point), point.z}, 1.5)) {
            const double alike = glm::dot(ctx.map.lanes[spot.lane].directionAt(spot.distance),
                                          quarry.track.directionAt(kAhead));
            appeal = std::max(appeal, alike > 0.9 ? 2 : (alike < -0.9 ? 1 : 0));
        }
        return appeal;
    };
    const double inner = innerSide(ctx.map);
    return appealOf(-inner) > appealOf(inner) ? -inner : inner;
}

}  // namespace backlot
