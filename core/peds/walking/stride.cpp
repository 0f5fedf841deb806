#include "core/peds/walking/stride.h"

#include "core/peds/walking/way_finding.h"

namespace backlot {
namespace {

constexpr double kArmsLength = 1;  // m within which something can touch a ped in one frame

void moveTo(Street& street, Ped& ped, const Clutter& clutter, Vec2 wanted) {
    constexpr double kFurthestOffMesh = 0.6;  // m; beyond that there is a drop, or the edge of the ground
    const Vec2 point = clutter.slide(Vec2(ped.position), wanted);
    if (point == Vec2(ped.position)) {
        return;
    }
    const std::optional<Vec3> ground = street.groundNear({point, ped.position.z}, 1);
    if (ground && glm::distance(Vec2(*ground), point) < kFurthestOffMesh) {
        ped.position = {point, ground->z};
    } else if (!street.groundNear({Vec2(ped.position), ped.position.z}, kFurthestOffMesh)) {
        ped.position = {point, ped.position.z};  // It was put where there is no navmesh.
    }
}

/// A moving vehicle that is about to cross the next metre of its way. One that is already in that vehicle's
/// way does better to walk on.
EntityId vehicleToWaitFor(Street& street, const Ped& ped, Vec2 heading) {
    constexpr double kWarning = 3;  // s
    constexpr double kSight = 45;   // m
    for (const Bodywork& other : street.vehiclesNear(ped.position, kSight)) {
        const Footprint sweep = other.sweep(kWarning);
        const double now = sweep.distanceTo(Vec2(ped.position));
        const double next = sweep.distanceTo(Vec2(ped.position) + heading);
        if (!other.stands() && now > kPedRadius && next < std::min(now, 2 * kPedRadius)) {
            return other.id;
        }
    }
    return {};
}

struct Steering {
    Vec2 heading;
    double pace;
};

/// 1 to pass another on the left, and -1 on the right. Two who meet judge along the line on which they close,
/// so that they agree. By their own headings, both would take the outside of a corner.
double sideToPass(const Ped& ped, Vec2 heading, const Ped& other) {
    const bool walks = other.tasks >= 0 && other.isOnFoot() && other.path.count > 0;
    const Vec2 theirs = walks ? unitOr(other.path.points[0] - Vec2(other.position)) : Vec2(0);
    const Vec2 between(other.position - ped.position);
    const Vec2 closing = glm::dot(theirs, between) < 0 ? unitOr(heading - theirs, heading) : heading;
    return cross(closing, between) > -0.05 ? -1 : 1;
}

/// It keeps behind those who walk its way, and passes all others; of two sides as good, on the right.
Steering steerRoundOthers(Street& street, const Ped& ped, Steering wish, double toCorner) {
    constexpr double kSight = 2.5;                      // m
    constexpr double kPassing = 2 * kPedRadius + 0.15;  // m between centres
    // Someone just beyond its goal is in nobody's way, but just beyond a corner may be making for it too.
    const double sight = std::min(kSight, toCorner + (ped.path.count > 1 ? kPassing : 0));
    double swerve = 0;
    street.forOthersNear(ped, Vec2(ped.position), kSight, [&](const Ped& other) {
        const Vec2 between(other.position - ped.position);
        const double ahead = glm::dot(between, wish.heading);
        const double left = cross(wish.heading, between);
        if (ahead <= 0 || ahead > sight || std::abs(left) > kPassing) {
            return;
        }
        if (const double along = other.speed * glm::dot(Vec2(other.forward), wish.heading);
            along > 0.7 * wish.pace) {
            wish.pace = ahead < kPassing + 0.2 ? std::min(wish.pace, along) : wish.pace;
            return;
        }
        swerve +=
            sideToPass(ped, wish.heading, other) * (kPassing - std::abs(left)) / std::max(ahead, kPedRadius);
    });
    const Vec2 aside = unitOr(wish.heading + leftOf(wish.heading) * std::clamp(1.5 * swerve, -1.5, 1.5));
    // Where there is no room to swerve it holds its line, and the other makes room.
    const Vec2 at(ped.position);
    if (swerve != 0 &&
        street.clutterNear(ped.position, 2 * kArmsLength).isClear(at, at + aside * (kArmsLength / 2))) {
        wish.heading = aside;
    }
    return wish;
}

void dropFirstCorner(Footpath& path) {
    std::shift_left(path.points.begin(), path.points.end(), 1);
    path.points.back() = {};
    --path.count;
}

/// Whether it is time to make for the corner after the next.
bool hasRoundedCorner(Street& street, const Ped& ped) {
    const Footpath& path = ped.path;
    const Vec2 at(ped.position);
    const double away = glm::distance(at, path.points[0]);
    if (path.count < 2 || away > kArmsLength) {
        return false;
    }
    const Vec2 onward =
        path.points[0] + unitOr(path.points[1] - path.points[0]) *
                             std::min(kArmsLength, glm::distance(path.points[0], path.points[1]));
    return away < 0.1 || street.clutterNear(ped.position, 3 * kArmsLength).isClear(at, onward);
}

/// Of two who block each other only one tries at first, or each would step into the other's way again.
void findAnotherWay(Street& street, Ped& ped, Frame stalled) {
    goRoundWalls(street, ped.position, ped.path);
    std::vector<Vec2> others;
    street.forOthersNear(ped, Vec2(ped.position), kArmsLength, [&](const Ped& other) {
        if (other.id < ped.id || stalled > kFramesPerSecond) {
            others.emplace_back(other.position);
        }
    });
    goRoundPeds(street, ped.position, ped.path, others);
}

/// Whether someone stands on the spot that it is making for.
bool goalIsTaken(Street& street, const Ped& ped) {
    bool touches = false;
    street.forOthersNear(ped, Vec2(ped.position), kArmsLength, [&](const Ped& other) {
        touches |= other.tasks < 0 && other.isOnFoot() &&
                   glm::distance(other.position, ped.position) < 2 * kPedRadius + 0.1 &&
                   glm::distance(Vec2(other.path.goal), Vec2(ped.path.goal)) < 2 * kPedRadius;
    });
    return touches;
}

/// Whether its last corner is where a link starts. A long path or a detour may have cut that one off.
bool endsAtLink(const Footpath& path) {
    return path.hasLink && path.count == 1 && glm::distance(path.points[0], Vec2(path.takeOff)) < kArmsLength;
}

/// Whether it is on a link. It takes one once it has come to the start.
bool takesLink(Street& street, Ped& ped, Frame now) {
    constexpr double kAtStart = 0.4;  // m
    Footpath& path = ped.path;
    if (!ped.onLink && endsAtLink(path) && glm::distance(Vec2(ped.position), path.points[0]) < kAtStart) {
        ped.onLink = true;
        ped.landing = path.landing;
        path = wayOverNavMesh(street, ped.landing, {Vec2(path.goal), path.goal.z});
    }
    if (ped.onLink) {
        setOut(ped, path, now);
    }
    return ped.onLink;
}

}  // namespace

void crossLink(Ped& ped) {
    constexpr double kStep = 1.4 * kFrameSeconds;  // m
    const Vec3 between = ped.landing - ped.position;
    ped.onLink = glm::length(between) > kStep;
    ped.position = ped.onLink ? ped.position + glm::normalize(between) * kStep : ped.landing;
    turnTowards(ped, unitOr(Vec2(between), Vec2(ped.forward)));
}

void setOut(Ped& ped, const Footpath& path, Frame now) {
    ped.path = path;
    ped.path.headwayFrom = Vec2(ped.position);
    ped.path.headwayAt = now;
}

void turnTowards(Ped& ped, Vec2 direction) {
    constexpr double kTurnRate = toRadians(420) * kFrameSeconds;
    const Vec2 forward(ped.forward);
    const double turn = angleBetween(forward, direction);
    ped.forward = std::abs(turn) <= kTurnRate
                      ? unitOr(direction, forward)
                      : unitOr(forward * std::cos(kTurnRate) +
                               leftOf(forward) * std::copysign(std::sin(kTurnRate), turn));
}

bool stepTowards(Street& street, Ped& ped, Vec2 point, double pace) {
    const Vec2 between = point - Vec2(ped.position);
    const double step = pace * kFrameSeconds;
    const bool arrives = glm::length(between) <= step;
    moveTo(street, ped, street.clutterNear(ped.position, kArmsLength),
           arrives ? point : Vec2(ped.position) + unitOr(between) * step);
    return arrives;
}

Stride followPath(Street& street, Ped& ped, double pace, Frame now) {
    constexpr Frame kLookEvery = 8;
    constexpr double kHeadway = 0.7;  // m
    Footpath& path = ped.path;
    if (path.count <= 1 && path.beyond > 0 && !endsAtLink(path)) {
        setOut(ped, wayOverNavMesh(street, ped.footing(), {Vec2(path.goal), path.goal.z}), now);
    }
    if (takesLink(street, ped, now)) {
        return Stride::Walks;
    }
    if (path.count == 0) {
        return Stride::Arrived;
    }
    if (const Frame stalled = now - path.headwayAt; stalled > 0 && stalled % kFramesPerSecond == 0) {
        findAnotherWay(street, ped, stalled);
    }
    const bool stuck = now - path.headwayAt > frameAt(kStuckAfter);
    const bool looks = now % kLookEvery == 0 || ped.speed == 0;
    if (stuck || (looks && !goRoundVehicles(street, ped.position, path) &&
                  now - path.headwayAt > 2 * kFramesPerSecond)) {
        return Stride::Stuck;
    }
    if (hasRoundedCorner(street, ped)) {
        dropFirstCorner(path);
    }
    const Vec2 between = path.points[0] - Vec2(ped.position);
    if (const EntityId vehicle =
            vehicleToWaitFor(street, ped, unitOr(between) * std::min(1.0, glm::length(between)))) {
        ped.doing = {Why::WaitsForVehicle, vehicle};
        path.headwayAt = now;
        return Stride::WaitsForVehicle;
    }

    const Steering steering = steerRoundOthers(street, ped, {unitOr(between), pace}, glm::length(between));
    turnTowards(ped, steering.heading);
    constexpr double kGain = 4 * kFrameSeconds;  // m/s in a frame
    const double facing = std::max(0.25, glm::dot(Vec2(ped.forward), steering.heading));
    const double speed = std::min(steering.pace * facing, std::max(double{ped.speed}, 0.3) + kGain);
    const bool isLast = path.count == 1 && glm::length(between) <= speed * kFrameSeconds;
    stepTowards(street, ped, isLast ? path.points[0] : Vec2(ped.position) + steering.heading, speed);

    if (glm::distance(Vec2(ped.position), path.headwayFrom) > kHeadway) {
        path.headwayFrom = Vec2(ped.position);
        path.headwayAt = now;
    }
    if (!path.hasLink && (isLast || (path.count == 1 && goalIsTaken(street, ped)))) {
        dropFirstCorner(path);
        return Stride::Arrived;
    }
    return Stride::Walks;
}

void makeRoom(Street& street, const People& people, Ped& ped) {
    constexpr double kFastestEase = 2 * kFrameSeconds;  // m
    constexpr double kSlack = 0.005;    // m of overlap that is let be, so that a group comes to rest
    constexpr double kStruckAbove = 2;  // m/s
    Vec2 ease{0};
    street.forOthersNear(ped, Vec2(ped.position), kArmsLength, [&](const Ped& other) {
        const Vec2 away(ped.position - other.position);
        if (const double depth = 2 * kPedRadius - glm::length(away); depth > kSlack) {
            // Who is on an errand gives way to a climber, hardly to an idler, and by half to its like.
            const bool shoves = ped.speed > 0.2F && other.speed <= 0.2F && other.isOnFoot();
            const double share = !other.isOnFoot() ? 1 : (shoves ? 0.1 : 0.6);
            ease += unitOr(away, directionOf(137.0 * ped.id.serial())) * depth * share;
        }
    });
    const Clutter clutter = street.clutterNear(ped.position, kArmsLength);
    for (const Bodywork& other : clutter.vehicles) {
        if (std::abs(other.speed) > kStruckAbove &&
            other.footprint.distanceTo(Vec2(ped.position)) < kPedRadius / 2) {
            if (people.now() > ped.struckAt + kFramesPerSecond || ped.struckAt == 0) {
                people.events.emit(EventKind::Collision, ped.id,
                                   {Why::StruckBy, other.id, std::abs(other.speed)});
            }
            ped.struckAt = people.now();
            // Aside, and not along the road in front of it.
            const double side = other.footprint.toLocal(Vec2(ped.position)).y;
            ease = leftOf(other.footprint.forward) * std::copysign(kFastestEase, side);
        }
    }
    moveTo(street, ped, clutter,
           Vec2(ped.position) + ease * std::min(1.0, kFastestEase / std::max(glm::length(ease), 1e-9)));
}

}  // namespace backlot
