#include "core/peds/walking/way_finding.h"

namespace backlot {
namespace {

using Points = std::vector<Vec2>;

constexpr double kBerth = kPedRadius + 0.06;  // m by which a route passes a corner
constexpr double kDetourReach = 16;           // m beyond its ends that a route may stray; a semi is that long

Points cornersOf(const Clutter& clutter, bool ofWalls) {
    Points corners;
    for (const Bodywork& other : clutter.vehicles) {
        const Vec2 half = Vec2(other.footprint.halfLength, other.footprint.halfWidth) + kBerth;
        for (const Vec2 sign : {Vec2(1, 1), Vec2(-1, 1), Vec2(-1, -1), Vec2(1, -1)}) {
            corners.push_back(other.footprint.toWorld(half * sign));
        }
    }
    for (const WallSegment& wall : std::span(clutter.walls).first(ofWalls ? clutter.walls.size() : 0)) {
        const Vec2 along = unitOr(wall.to - wall.from) * kBerth;
        corners.push_back(wall.from - along - leftOf(along));
        corners.push_back(wall.to + along - leftOf(along));
    }
    std::erase_if(corners, [&](Vec2 corner) { return !clutter.isClear(corner, corner); });
    return corners;
}

/// The shortest line of corners, after `from` and up to `to`; empty if there is none.
Points routeAmong(const Clutter& clutter, Points nodes, Vec2 from, Vec2 to) {
    constexpr std::size_t kMostNodes = 96;
    const auto detourVia = [&](Vec2 node) { return glm::distance(from, node) + glm::distance(node, to); };
    std::ranges::stable_sort(nodes, {}, detourVia);
    nodes.resize(std::min(nodes.size(), kMostNodes));
    nodes.insert(nodes.begin(), {from, to});

    std::vector<double> cost(nodes.size(), kInfinity);
    std::vector<std::size_t> before(nodes.size());
    std::vector<bool> closed(nodes.size());
    cost[0] = 0;
    for (std::size_t at = 0; at != 1;) {
        closed[at] = true;
        std::size_t next = 0;
        double least = kInfinity;
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const double through = cost[at] + glm::distance(nodes[at], nodes[i]);
            if (!closed[i] && through < cost[i] && clutter.isClear(nodes[at], nodes[i])) {
                cost[i] = through;
                before[i] = at;
            }
            if (const double estimate = cost[i] + glm::distance(nodes[i], to);
                !closed[i] && estimate < least) {
                next = i;
                least = estimate;
            }
        }
        if (next == 0) {
            return {};
        }
        at = next;
    }
    Points route;
    for (std::size_t at = 1; at != 0; at = before[at]) {
        route.insert(route.begin(), nodes[at]);
    }
    return route;
}

/// Whether there is ground all along it, which ends at about the goal's height.
bool staysOnGround(Street& street, Vec3 from, const Points& route, double goalHeight) {
    constexpr double kSlack = 0.5;  // m; the navmesh stops short of walls by more than a ped does
    for (const Vec2 corner : route) {
        const Vec2 start(from);
        const int samples = 1 + static_cast<int>(glm::distance(start, corner));
        for (int i = 1; i <= samples; ++i) {
            const Vec2 point = start + (corner - start) * (1.0 * i / samples);
            const std::optional<Vec3> ground = street.groundNear({point, from.z}, 1);
            if (!ground || glm::distance(Vec2(*ground), point) > kSlack) {
                return false;
            }
            from = {point, ground->z};
        }
    }
    return std::abs(from.z - goalHeight) < 1;
}

void keep(Footpath& path, const Points& points) {
    path.count = static_cast<std::uint8_t>(std::min(points.size(), path.points.size()));
    path.points = {};
    std::copy_n(points.begin(), path.count, path.points.begin());
    for (std::size_t i = path.count; i < points.size(); ++i) {
        path.beyond += static_cast<float>(glm::distance(points[i - 1], points[i]));
    }
}

/// The first point of a path, after `from`, that is clear of the vehicles again once it has met one within
/// `lookAhead` metres; and how many corners come before that.
std::optional<std::pair<Vec2, std::size_t>> pastBlockage(const Clutter& vehicles, Vec2 from,
                                                         const Points& points, double lookAhead) {
    constexpr double kSample = 0.5;    // m
    constexpr double kClearFor = 1.5;  // m
    std::optional<double> blockedAt;
    double walked = 0;
    for (std::size_t corner = 0; corner < points.size();) {
        const double left = glm::distance(from, points[corner]);
        const Vec2 next =
            left > kSample ? from + (points[corner] - from) * (kSample / left) : points[corner++];
        walked += std::min(left, kSample);
        blockedAt = vehicles.isClear(from, next) ? blockedAt : walked;
        from = next;
        if (blockedAt && (walked > *blockedAt + kClearFor || corner == points.size())) {
            return std::pair(from, corner);
        }
        if (!blockedAt && walked > lookAhead) {
            break;
        }
    }
    return std::nullopt;
}

/// Bends a path round the first standing vehicles or `bodies` in its next few metres.
bool goRound(Street& street, Vec3 from, Footpath& path, std::span<const Bodywork> bodies) {
    constexpr double kLookAhead = 6;  // m
    Points points(path.points.begin(), path.points.begin() + path.count);
    Clutter standing{street.vehiclesNear(from, kLookAhead + 2 * kDetourReach)};
    standing.vehicles.insert(standing.vehicles.end(), bodies.begin(), bodies.end());
    const auto past = pastBlockage(standing, Vec2(from), points, kLookAhead);
    if (!past) {
        return true;
    }
    const auto& [rejoin, passed] = *past;
    Clutter clutter = street.clutterNear(from, glm::distance(Vec2(from), rejoin) + kDetourReach);
    clutter.vehicles.insert(clutter.vehicles.end(), bodies.begin(), bodies.end());
    const Points route = routeAmong(clutter, cornersOf(clutter, true), Vec2(from), clutter.pushedOut(rejoin));
    if (route.empty()) {
        return false;
    }
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(passed));
    points.insert(points.begin(), route.begin(), route.end());
    keep(path, points);
    return true;
}

}  // namespace

Footpath wayOverNavMesh(Street& street, Vec3 from, const Place& goal) {
    const nav::Path found = street.pathBetween(from, goal);
    Footpath path{.goal = {goal.at, goal.z.value_or(0)},
                  .reaches = found.status == nav::PathStatus::Complete};
    if (found.points.empty()) {
        return path;
    }
    path.kind = WayKind::NavMesh;
    path.goal.z = found.points.back().z;
    const std::size_t last = found.links.empty() ? found.points.size() - 1 : found.links.front();
    const std::span corners = std::span(found.points).first(last + 1).subspan(last > 0 ? 1 : 0);
    keep(path, Points(corners.begin(), corners.end()));
    if (!found.links.empty()) {
        path.hasLink = true;
        path.takeOff = found.points[last];
        path.landing = found.points[last + 1];
    }
    for (std::size_t i = last + 1; i < found.points.size(); ++i) {
        path.beyond += static_cast<float>(glm::distance(found.points[i - 1], found.points[i]));
    }
    return path;
}

Footpath wayToDoor(Street& street, Vec3 from, Vec3 goal) {
    const Clutter clutter = street.clutterNear(goal, glm::distance(from, goal) + kDetourReach);
    const Points route = clutter.isClear(Vec2(from), Vec2(goal))
                             ? Points{Vec2(goal)}
                             : routeAmong(clutter, cornersOf(clutter, false), Vec2(from), Vec2(goal));
    if (!route.empty() && staysOnGround(street, from, route, goal.z)) {
        Footpath path{
            .goal = goal, .kind = route.size() == 1 ? WayKind::Direct : WayKind::PointRoute, .reaches = true};
        keep(path, route);
        return path;
    }
    Footpath path = wayOverNavMesh(street, from, {Vec2(goal), goal.z});
    if (!path.reaches || path.beyond > 0) {
        return path.reaches ? path : Footpath();
    }
    // The navmesh knows nothing of vehicles, so the last stretch must be shown to get round them.
    path.points.at(path.count - 1) = Vec2(goal);
    const Vec2 last = path.count > 1 ? path.points.at(path.count - 2) : Vec2(from);
    const Vec2 start = clutter.pushedOut(last);
    return routeAmong(clutter, cornersOf(clutter, true), start, Vec2(goal)).empty() ? Footpath() : path;
}

void goRoundWalls(Street& street, Vec3 from, Footpath& path) {
    constexpr double kLookAhead = 1;  // m
    const Vec2 at(from);
    const Vec2 ahead =
        at + unitOr(path.points[0] - at) * std::min(kLookAhead, glm::distance(at, path.points[0]));
    if (Clutter{.walls = street.clutterNear(from, 2 * kLookAhead).walls}.isClear(at, ahead)) {
        return;
    }
    Footpath fresh = wayOverNavMesh(street, from, {Vec2(path.goal), path.goal.z});
    if (fresh.count == 0 || (path.reaches && !fresh.reaches)) {
        return;
    }
    if (fresh.beyond == 0 && path.beyond == 0) {
        // A door's entry point may lie nearer to a wall than the navmesh does.
        fresh.points.at(fresh.count - 1) = path.points.at(path.count - 1);
    }
    fresh.goal = path.goal;
    fresh.kind = path.kind;
    fresh.reaches = path.reaches;
    fresh.headwayFrom = path.headwayFrom;
    fresh.headwayAt = path.headwayAt;
    path = fresh;
}

bool goRoundVehicles(Street& street, Vec3 from, Footpath& path) {
    return goRound(street, from, path, {});
}

void goRoundPeds(Street& street, Vec3 from, Footpath& path, std::span<const Vec2> others) {
    constexpr double kHalfBody =
        0.2;  // m; less than its radius, or one that it touches would leave no way out
    std::vector<Bodywork> bodies;
    for (const Vec2 other : others) {
        // The goal must stay where it is.
        if (glm::distance(other, path.points.at(path.count - 1)) > 3 * kPedRadius) {
            bodies.push_back(
                {.footprint = {{other, from.z}, unitOr(other - Vec2(from)), kHalfBody, kHalfBody}});
        }
    }
    if (!bodies.empty()) {
        goRound(street, from, path, bodies);
    }
}

}  // namespace backlot
