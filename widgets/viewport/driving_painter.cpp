#include "widgets/viewport/driving_painter.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/traffic/congestion.h"
#include "core/world/driving_report.h"
#include "core/world/inspect.h"
#include "core/world/mission_report.h"
#include "core/world/running.h"
#include "widgets/viewport/hud.h"

namespace backlot::ui {
namespace {

constexpr float kGuideScale = 1.2F;  // pixels a metre from which every vehicle shows its own

constexpr Symbol kRoute{Glyph::Dash, colours::kSelection};
constexpr Symbol kAim{Glyph::Disc, colours::kFocus};
constexpr Symbol kLine{Glyph::Square, colours::kAmber};
constexpr Symbol kFollows{Glyph::Dash, colours::kGreen};
constexpr Symbol kWaits{Glyph::Dash, colours::kAmber};
constexpr Symbol kAlarmed{Glyph::Dash, colours::kRed};
constexpr Symbol kChosen{Glyph::Disc, colours::kGreen};
constexpr Symbol kClear{Glyph::Square, colours::kLanePaint};
constexpr Symbol kBlocked{Glyph::Triangle, colours::kRed};
constexpr Symbol kLoaded{Glyph::Square, colours::kGreen};
constexpr Symbol kLoading{Glyph::Diamond, colours::kAmber};
constexpr Symbol kUnloaded{Glyph::Triangle, colours::kRed};
/// In the order of WayClaim.
constexpr Colour kClaims[] = {colours::kGreen, colours::kSelection, colours::kAmber, colours::kRed};

/// By how much its avoidance layer is put out; none if nothing lowers its speed.
std::optional<Symbol> limiterSymbolOf(const World& world, const Vehicle& vehicle) {
    const auto* avoidance = running<Avoidance>(world, vehicle);
    if (!avoidance || !avoidance->limiter) {
        return std::nullopt;
    }
    if (vehicle.horn || (vehicle.controls.brake > 0.5F && vehicle.speed > 1)) {
        return kAlarmed;
    }
    return avoidance->safeSpeed < 0.5F ? kWaits : kFollows;
}

Symbol symbolOf(const StreamedRegion& region, Frame now) {
    if (region.loadsAt == StreamedRegion::kNever) {
        return kUnloaded;
    }
    return region.loadsAt <= now ? kLoaded : kLoading;
}

Colour colourOfEase(float ease) {
    return ease < 0.25F ? colours::kRed : (ease < 0.6F ? colours::kAmber : colours::kGreen);
}

Legend::Key legendKey(Symbol symbol, const char* text, std::optional<std::ptrdiff_t> count = {}) {
    return {symbol.glyph, symbol.colour, text, count ? std::to_string(*count) : ""};
}

}  // namespace

void DrivingPainter::path(std::span<const Vec3> points, float width, Colour colour) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const ScreenPoint from = onTop(points[i - 1]);
        if (onTop(points[i]).valid() && view_.onScreen(from, glm::distance(points[i - 1], points[i]))) {
            line(points[i - 1], points[i], width, colour);
        }
    }
}

void DrivingPainter::mark(Vec3 point, Symbol symbol, float radius) {
    if (const ScreenPoint at = onTop(point); view_.onScreen(at, 1)) {
        stamp(at, symbol, radius);
    }
}

/// A striped barrier across the start of each of their lanes.
void DrivingPainter::closedRoads() {
    constexpr int kStripes = 5;
    for (const Lane& lane :
         world_.driving.closedRoads.empty() ? std::span<const Lane>() : assets_.map.lanes) {
        if (!std::ranges::binary_search(world_.driving.closedRoads, lane.road)) {
            continue;
        }
        const Vec3 across(leftOf(lane.directionAt(0)) * (1.0 * lane.width / kStripes), 0);
        for (int stripe = 0; stripe < kStripes; ++stripe) {
            const Vec3 from = lane.pointAt(0.5) + across * (stripe - kStripes / 2.0);
            path(std::array{from, from + across}, 4, stripe % 2 == 0 ? colours::kRed : colours::kFocus);
        }
    }
}

void DrivingPainter::congestion() {
    constexpr float kFree = 0.9F;
    const std::vector<float>& congestion = world_.driving.congestion;
    for (LaneIndex lane = 0; lane < std::ssize(congestion); ++lane) {
        if (const float ease = easeOf(congestion, lane); ease < kFree) {
            path(lineOf(assets_.map.lanes[lane]), 4 - 2.5F * ease, withAlpha(colourOfEase(ease), 0xC0));
        }
    }
}

void DrivingPainter::regions() {
    constexpr int kPieces = 8;  // of a side, since one end of it may be behind the camera
    const Streaming& streaming = world_.driving.streaming;
    for (const StreamedRegion& region : streaming.regions) {
        const Bounds box = streaming.boundsOf(region).grown(-0.005 * streaming.tuning.regionSize);
        const Symbol symbol = symbolOf(region, world_.frame);
        const std::array<Vec2, 5> corners{box.min, Vec2(box.max.x, box.min.y), box.max,
                                          Vec2(box.min.x, box.max.y), box.min};
        std::vector<Vec3> outline;
        for (int piece = 0; piece <= 4 * kPieces; ++piece) {
            const int side = std::min(piece / kPieces, 3);
            outline.emplace_back(glm::mix(corners[side], corners[side + 1], 1.0 * piece / kPieces - side), 0);
        }
        path(outline, 1.5F, symbol.colour);
        mark({box.centre(), 0}, symbol, 6);
    }
}

void DrivingPainter::reservations() {
    constexpr double kAskedFrom = 150;  // m before a junction
    Bounds seen;
    for (const Vehicle& vehicle : world_.vehicles) {
        const ScreenPoint at = view_.project(vehicle.position);
        if (vehicle.id && view_.onScreen(at, kAskedFrom)) {
            seen.add(Vec2(vehicle.position));
        }
    }
    for (const ClaimedWay& way : claimedWays(assets_, world_, seen)) {
        const Colour colour = kClaims[static_cast<std::size_t>(way.claim)];
        const bool held = way.claim == WayClaim::Turn || way.claim == WayClaim::Lane;
        path(way.points, held ? 3.5F : 1.5F, colour);
        if (view_.project(way.points.back()).scale > kGuideScale * pixel_) {
            mark(way.points.back(), {held ? Glyph::Disc : Glyph::Diamond, colour}, 3);
        }
    }
}

/// The vehicle's outline where it wants to be, with a point at its nose; or a ring, if it may face any way.
void DrivingPainter::goal(const Mission& mission, bool selected) {
    const Vehicle& vehicle = world_.vehicles[mission.slot];
    const Resolve& resolve = mission.resolve;
    if (!resolve.hasGoal || runningMission(world_, vehicle) == nullptr ||
        (!selected && view_.project(resolve.goal).scale < kGuideScale * pixel_)) {
        return;
    }
    const Colour colour =
        withAlpha(resolve.touches ? colours::kRed : colours::kAmber, selected ? 0xFF : 0x90);
    const VehicleType& type = assets_.setup.vehicleTypes[vehicle.type];
    if (selected) {
        path(std::array{vehicle.position, resolve.goal}, 1, withAlpha(colour, 0x80));
    }
    if (resolve.facing == Vec2f(0)) {
        mark(resolve.goal, {Glyph::Diamond, colour}, 6);
        return;
    }
    const Footprint body{resolve.goal, Vec2(resolve.facing), type.length / 2, type.width / 2};
    const double shoulder = body.halfLength - 0.6;
    std::vector<Vec3> outline;
    for (const Vec2 corner : {Vec2(body.halfLength, 0), Vec2(shoulder, body.halfWidth),
                              Vec2(-body.halfLength, body.halfWidth), Vec2(-body.halfLength, -body.halfWidth),
                              Vec2(shoulder, -body.halfWidth), Vec2(body.halfLength, 0)}) {
        outline.emplace_back(body.toWorld(corner), resolve.goal.z);
    }
    path(outline, selected ? 2 : 1.2F, colour);
}

void DrivingPainter::route(const Vehicle& vehicle, bool selected) {
    if (!selected) {
        path(routeAhead(assets_, world_, vehicle.id), 1.2F, withAlpha(kRoute.colour, 0x70));
    }
    const Route& route = world_.driving.routes[world_.slotOf(vehicle)];
    if (const Thought& thought = world_.driving.thoughts[world_.slotOf(vehicle)];
        thought.turn != kNoLane && selected && !route.mayCross(thought.lineAt)) {
        mark(assets_.map.lanes[thought.turn].origin, kLine, 4.5F);
    }
    if (const auto* writer = running<ControlWriter>(world_, vehicle)) {
        const Vec3 axle = frontAxleOf(vehicle, assets_.setup.vehicleTypes[vehicle.type]);
        path(std::array{axle, Vec3(writer->point, axle.z)}, 1.2F, kAim.colour);
        mark({writer->point, axle.z}, kAim, selected ? 3.5F : 2);
    }
}

void DrivingPainter::avoidance(const Vehicle& vehicle) {
    const VehicleType& type = assets_.setup.vehicleTypes[vehicle.type];
    const std::vector<SteeringChoice> choices = steeringChoicesOf(assets_, world_, vehicle);
    const Vec3 axle = frontAxleOf(vehicle, type);
    for (std::size_t rank = choices.size(); rank-- > 0;) {
        const Probe& probe = choices[rank].probe;
        const Symbol symbol = rank == 0 ? kChosen : (probe.blocked ? kBlocked : kClear);
        path(std::array{axle, Vec3(probe.axle, axle.z)}, rank == 0 ? 2.5F : 1,
             withAlpha(symbol.colour, rank == 0 ? 0xFF : 0x90));
        mark({probe.axle, axle.z}, symbol, rank == 0 ? 4.5F : 3);
    }
    if (const std::optional<Symbol> symbol = limiterSymbolOf(world_, vehicle)) {
        const Vec3 nose = vehicle.pointAhead(type.length / 2);
        const Because& limiter = running<Avoidance>(world_, vehicle)->limiter;
        const std::optional<Pose> other =
            limiter.other ? poseOf(assets_, world_, limiter.other) : std::nullopt;
        const Vec3 there = other ? other->position : vehicle.pointAhead(type.length / 2 + limiter.value);
        path(std::array{nose, there}, 2, symbol->colour);
        mark(there, {Glyph::Diamond, symbol->colour}, 3);
    }
}

void DrivingPainter::paint(const std::set<Overlay>& shown, EntityId selected) {
    closedRoads();
    if (shown.contains(Overlay::Congestion)) {
        congestion();
    }
    if (shown.contains(Overlay::Regions)) {
        regions();
    }
    if (shown.contains(Overlay::Reservations)) {
        reservations();
    }
    for (const Mission& mission : world_.driving.missions) {
        goal(mission, mission.who == selected);
    }
    const bool routes = shown.contains(Overlay::Routes);
    const bool avoids = shown.contains(Overlay::Avoidance);
    for (const Vehicle& vehicle : routes || avoids ? world_.vehicles : std::span<const Vehicle>()) {
        const ScreenPoint at = view_.project(vehicle.position);
        if (vehicle.tasks < 0 ||
            (vehicle.id != selected && (!view_.onScreen(at, 20) || at.scale < kGuideScale * pixel_))) {
            continue;
        }
        if (routes) {
            route(vehicle, vehicle.id == selected);
        }
        if (avoids) {
            avoidance(vehicle);
        }
    }
}

void labelScores(Hud& hud, const Assets& assets, const World& world, const Vehicle& vehicle) {
    const std::vector<SteeringChoice> choices = steeringChoicesOf(assets, world, vehicle);
    if (choices.empty()) {
        return;
    }
    const Vec2 wanted = running<Avoidance>(world, vehicle)->point -
                        Vec2(frontAxleOf(vehicle, assets.setup.vehicleTypes[vehicle.type]));
    const auto direct = std::ranges::max_element(
        choices, {}, [&](const SteeringChoice& one) { return glm::dot(one.direction, wanted); });
    const auto label = [&](const SteeringChoice& choice, const char* word, Colour colour, int lift) {
        hud.label({choice.probe.axle, vehicle.position.z},
                  QString("%1 %2").arg(word).arg(choice.score, 0, 'f', 2), colour, lift);
    };
    label(choices.front(), "best", kChosen.colour, -18);
    if (direct != choices.begin()) {
        label(*direct, "direct", direct->probe.blocked ? kBlocked.colour : kClear.colour, 18);
    }
}

Legend drivingLegendOf(Overlay overlay, const World& world) {
    const DrivingState& driving = world.driving;
    const auto limited = [&](Symbol symbol) {
        return std::ranges::count_if(
            world.vehicles, [&](const Vehicle& one) { return limiterSymbolOf(world, one) == symbol; });
    };
    const auto regions = [&](Symbol symbol) {
        return std::ranges::count_if(driving.streaming.regions, [&](const StreamedRegion& one) {
            return symbolOf(one, world.frame) == symbol;
        });
    };
    switch (overlay) {
    case Overlay::Routes:
        return {"Routes and look-ahead",
                {legendKey(kRoute, "Planned so far"), legendKey(kAim, "Steers for"),
                 legendKey(kLine, "Selection's next stop line")},
                "Zoom in to see every vehicle's"};
    case Overlay::Avoidance:
        return {"Avoidance",
                {legendKey(kFollows, "Follows", limited(kFollows)),
                 legendKey(kWaits, "Waits for", limited(kWaits)),
                 legendKey(kAlarmed, "Brakes hard or honks", limited(kAlarmed)),
                 legendKey(kChosen, "Best direction"), legendKey(kClear, "Clear, but worse"),
                 legendKey(kBlocked, "Blocked")},
                "Directions are scored off the lanes"};
    case Overlay::Reservations:
        return {"Reservations",
                {legendKey({Glyph::Dash, kClaims[0]}, "Leased turn", std::ssize(driving.leases)),
                 legendKey({Glyph::Dash, kClaims[1]}, "Lane change or pass",
                           std::ranges::count_if(driving.routes, &Route::isOutOfLane)),
                 legendKey({Glyph::Diamond, kClaims[2]}, "Waits by a rule"),
                 legendKey({Glyph::Diamond, kClaims[3]}, "Conflicts with a lease")},
                "The mark is at the far end"};
    case Overlay::Regions:
        return {"Loaded regions",
                {legendKey(kLoaded, "Loaded", regions(kLoaded)),
                 legendKey(kLoading, "Loading", regions(kLoading)),
                 legendKey(kUnloaded, "Unloaded by an order", regions(kUnloaded))},
                driving.streaming.tuning.within > 0 ? "All others are unloaded" : "All others are loaded"};
    default:
        return {"Queues on a lane and beyond",
                {legendKey({Glyph::Dash, colours::kGreen}, "3 to 6 vehicles"),
                 legendKey({Glyph::Dash, colours::kAmber}, "7 to 13"),
                 legendKey({Glyph::Dash, colours::kRed}, "14 or more")},
                "Wandering drivers shun these"};
    }
}

}  // namespace backlot::ui
