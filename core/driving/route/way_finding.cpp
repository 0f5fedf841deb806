#include "core/driving/route/way_finding.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/route/path_follower.h"
#include "core/driving/route/planning.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

using State = RouteOwner::State;

constexpr double kAtKerb = 4.5;         // m from a lane's line, within which a target counts as on the road
constexpr double kBesideRoad = 15;      // m within which the road will do for a target that cannot be reached
constexpr double kAcrossCountry = 200;  // m: the most that it drives off the road in place of a route
constexpr int kMostFailures = 3;

/// Whether a path runs for more than a crossing's length against the traffic of a one-way road.
bool goesWrongWay(const Map& map, std::span<const Vec3> points) {
    constexpr double kOnLane = 2;    // m
    constexpr double kLongest = 25;  // m
    constexpr double kSample = 5;    // m
    double against = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 leg = points[i] - points[i - 1];
        const int samples = static_cast<int>(std::ceil(glm::length(leg) / kSample));
        for (int sample = 0; sample < samples; ++sample) {
            const Vec3 at = points[i - 1] + leg * (1.0 * sample / samples);
            const std::vector<LaneSpot> spots = map.strips.spotsNear({Vec2(at), at.z}, kOnLane);
            const Lane* lane = spots.empty() ? nullptr : &map.lanes[spots.front().lane];
            const bool opposes =
                lane && !lane->isTurn() && lane->oncoming == 0 &&
                glm::dot(lane->directionAt(spots.front().distance), unitOr(Vec2(leg))) < -0.7;
            against += opposes ? glm::length(leg) / samples : 0;
        }
    }
    return against > kLongest;
}

class WayFinder {
public:
    WayFinder(RouteOwner& self, DriveContext& ctx)
        : self_(self), ctx_(ctx), here_(ctx.vehicle.position),
          toTarget_(glm::distance(Vec2(here_), Vec2(self.target))) {}

    Step choose() {
        const bool reaches = self_.errand == Errand::Reach;
        if (self_.failures > kMostFailures && self_.setback == Setback::Stuck && !ctx_.vehicle.isAmbient()) {
            return giveUp(self_.hindrance);
        }
        if (self_.setback == Setback::Cramped) {
            self_.plannedFor = {Vec2(self_.target), here_.z};
            return go(State::GoToStraightLine, {Why::GoesStraight, {}, toTarget_});
        }
        if (const Step step = reaches ? weighTarget() : stay(); !step.stays()) {
            return step;
        }
        if (!ctx_.route.onRoad() || self_.setback == Setback::Stuck) {
            return findRoad();
        }
        ctx_.route.cutAt(committedLanes(ctx_));
        if (reaches) {
            return findRoute();
        }
        return self_.setback == Setback::Blocked ? turnRoundOr(giveUp(self_.hindrance))
                                                 : go(State::Cruise, Why::FoundRoute);
    }

private:
    /// Ambient traffic has nothing else to do, so it tries for ever.
    Step giveUp(const Because& because) {
        return go(ctx_.vehicle.isAmbient() ? State::WaitBeforeMovingAgain : State::Stop,
                  self_.hindrance = because);
    }

    /// Ends at once for a target that is nowhere, and goes straight to one that is nearer than any road to
    /// it.
    Step weighTarget() {
        spots_ = roadsNear(ctx_.map, self_.targetPlace());
        fromRoad_ = spots_.empty() ? kInfinity : spots_.front().away;
        const bool offRoad = fromRoad_ > kAtKerb && (!self_.staysOnRoad || spots_.empty());
        ground_ = offRoad ? groundAt(ctx_, self_.targetPlace()) : std::nullopt;
        if (offRoad && !ground_ && fromRoad_ > kBesideRoad) {
            return giveUp({Why::TargetOffRoad, {}, 0, kBesideRoad});
        }
        if (!ground_) {
            return stay();
        }
        const std::vector<LaneSpot> own = roadsNear(ctx_.map, {Vec2(here_), here_.z});
        const bool nearer = own.empty() || toTarget_ < fromRoad_ + own.front().away + kBesideRoad;
        const Step step = nearer || self_.setback == Setback::AtRoadside ? leaveRoad() : stay();
        return step.stays() && (own.empty() || self_.setback == Setback::AtRoadside) ? giveUp(cutOff_) : step;
    }

    bool hasPath(Vec3 from, Vec3 to) {
        const nav::Path path = vehiclePath(ctx_, from, {Vec2(to), to.z});
        cutOff_ = {Why::TargetCutOff, {}, glm::distance(path.points.empty() ? from : path.points.back(), to)};
        pathLength_ = path.length;
        wrongWay_ = goesWrongWay(ctx_.map, path.points);
        return path.status == nav::PathStatus::Complete;
    }

    /// Stays if there is no way over open ground.
    Step leaveRoad() {
        constexpr double kInSight = 50;  // m
        if (!hasPath(here_, *ground_) || (wrongWay_ && self_.setback != Setback::AtRoadside)) {
            return stay();
        }
        self_.plannedFor = *ground_;
        const bool straight = toTarget_ < kInSight && pathLength_ < toTarget_ + 1 && self_.failures == 0 &&
                              !isWallBetween(ctx_.around.rules.level, ctx_.around.workers, here_,
                                             Vec2(*ground_), ctx_.type.width + 1);
        return straight ? go(State::GoToStraightLine, {Why::GoesStraight, {}, toTarget_})
                        : go(State::GoToNavmesh, {Why::TakesPath, {}, pathLength_});
    }

    Step makeFor(LaneIndex lane, double distance, const Because& because) {
        self_.goalLane = lane;
        self_.goalDistance = static_cast<float>(distance);
        return go(State::GetToRoadUsingNavmesh, because);
    }

    Step findRoad() {
        constexpr double kPatience = 10;  // s for a gap to pull out into
        constexpr std::size_t kMostTried = 6;
        const Because answer = ctx_.route.answer;
        if (self_.setback != Setback::Stuck && answer.reason != Why::NoLaneNearby &&
            ctx_.secondsInState() < kPatience) {
            self_.limiter = answer;
            return stay();
        }
        // It joins a little further on, and prefers a lane that runs the way that it faces.
        std::vector<LaneSpot> spots = roadsNear(ctx_.map, {Vec2(here_), here_.z});
        const auto costOf = [&](const LaneSpot& spot) {
            const Lane& lane = ctx_.map.lanes[spot.lane];
            const Vec2 heading = self_.errand == Errand::Reach && spot.away > kAtKerb
                                     ? unitOr(Vec2(self_.target - here_))
                                     : Vec2(ctx_.vehicle.forward);
            return spot.away - 4 * glm::dot(lane.directionAt(spot.distance), heading) +
                   (lane.isTurn() ? 10 : 0) + (lane.roams.has(ctx_.type.size) ? 0 : 20) +
                   (lane.length - spot.distance < 2 * ctx_.type.length ? 10 : 0);
        };
        std::ranges::stable_sort(spots, {}, costOf);
        for (const LaneSpot& spot : std::span(spots).first(std::min(spots.size(), kMostTried))) {
            const Lane& lane = ctx_.map.lanes[spot.lane];
            const double further = self_.setback == Setback::Stuck ? 3 * ctx_.type.length : 0;
            const double distance = std::min<double>(spot.distance + further, lane.length);
            if (spot.away < kAtKerb || hasPath(here_, lane.pointAt(distance))) {
                return makeFor(spot.lane, distance, {Why::MakesForRoad, {}, spot.away});
            }
        }
        return giveUp(Why::NoWayToRoad);
    }

    /// The route that it would have once it had turned round where it is.
    std::optional<Route> routeBack() const {
        const Lane& lane = ctx_.lane();
        if (lane.isTurn() || lane.oncoming == 0 || ctx_.route.leasedLine > ctx_.reading()) {
            return std::nullopt;
        }
        const LaneIndex innermost = ctx_.route.lanes[0] - lane.fromKerb + lane.abreast - 1;
        const LaneIndex other = oncomingLane(ctx_.map, innermost) - (lane.oncoming - 1);
        return Route{.laneStart = ctx_.reading() - levelOn(ctx_.map.lanes[other], lane, ctx_.along()) -
                                  ctx_.type.length,
                     .count = 1,
                     .lanes = {other}};
    }

    Step turnRoundOr(const Step& otherwise) {
        const std::optional<Route> back = routeBack();
        return back ? makeFor(back->lanes[0], ctx_.reading() - back->laneStart, Why::TurnsRound) : otherwise;
    }

    /// On a quiet street or in a chase, and only if that saves much; or wherever it must.
    bool turnsRound(const std::optional<Goal>& onwards) const {
        constexpr float kQuiet = 14;  // m/s
        const bool chases = ctx_.haste > 1 || ctx_.trails;
        const double worthwhile = chases ? 15 : (ctx_.mission ? 30 : 120);  // s
        const bool quiet = (chases || (ctx_.lane().abreast == 1 && ctx_.lane().speedLimit < kQuiet)) &&
                           ctx_.type.size == SizeClass::Car;
        const std::optional<Route> back =
            !onwards || (quiet && onwards->seconds > worthwhile) ? routeBack() : std::nullopt;
        const std::optional<Goal> goal =
            back ? chooseGoal(ctx_, *back, spots_, {self_.blockedRoad}) : std::nullopt;
        return goal && (!onwards || goal->seconds + worthwhile < onwards->seconds);
    }

    Step cruiseTo(const Goal& goal) {
        self_.goalLane = goal.spot.lane;
        self_.goalDistance = static_cast<float>(goal.spot.distance);
        self_.leavesRoad =
            ground_ && hasPath(ctx_.map.lanes[goal.spot.lane].pointAt(goal.spot.distance), *ground_);
        return ground_ && !self_.leavesRoad && fromRoad_ > kBesideRoad ? giveUp(cutOff_)
                                                                       : go(State::Cruise, Why::FoundRoute);
    }

    /// One that may choose where it stands takes a kerb if a route leads to one.
    void preferStands() {
        if (self_.takesAnyRoad && self_.endsAt != Kerb::None) {
            std::vector<LaneSpot> stands = standsNear(ctx_, spots_, Vec2(self_.target), self_.endsAt);
            if (chooseGoal(ctx_, ctx_.route, stands, {self_.blockedRoad})) {
                spots_ = std::move(stands);
            }
        }
    }

    Step findRoute() {
        const bool missed = self_.setback == Setback::MissedLane;
        preferStands();
        std::optional<Goal> goal = chooseGoal(ctx_, ctx_.route, spots_, {self_.blockedRoad, missed});
        if (!goal && missed && self_.failures <= 2 * kMostFailures) {
            self_.setback = Setback::None;  // There is no other way, so it waits for its gap after all.
            goal = chooseGoal(ctx_, ctx_.route, spots_, {self_.blockedRoad});
        }
        if (turnsRound(self_.setback == Setback::Blocked ? std::nullopt : goal)) {
            return turnRoundOr(stay());
        }
        if (!goal && self_.blockedRoad >= 0) {
            self_.blockedRoad = -1;  // What blocks it may yet move.
            goal = chooseGoal(ctx_, ctx_.route, spots_, {});
        }
        goal = !goal && self_.takesAnyRoad ? nearestReachable() : goal;
        return goal ? cruiseTo(*goal) : doWithoutRoute();
    }

    /// On the nearest road to the target that a route leads to.
    std::optional<Goal> nearestReachable() const {
        constexpr double kFarSide = 15;  // m to that road's other lanes
        const auto within = [&](double reach) {
            return chooseGoal(
                ctx_, ctx_.route,
                ctx_.map.strips.spotsNear({Vec2(self_.target)}, std::min(fromRoad_, 1000.0) + reach), {});
        };
        for (const double reach : {40.0, 150.0, 600.0}) {
            if (within(reach)) {
                return within(reach + kFarSide);
            }
        }
        return std::nullopt;
    }

    Step doWithoutRoute() {
        if (self_.wanders) {
            return go(State::Cruise, Why::WandersInstead);
        }
        // A road may open again. But a target on open ground needs none.
        if (!ctx_.around.state.closedRoads.empty() && !(ground_ && toTarget_ < kAcrossCountry)) {
            return ++self_.failures > kMostFailures
                       ? giveUp(Why::TargetUnreachable)
                       : go(State::WaitBeforeMovingAgain, self_.hindrance = Why::TargetUnreachable);
        }
        ground_ = toTarget_ < kAcrossCountry && !self_.staysOnRoad ? groundAt(ctx_, self_.targetPlace())
                                                                   : std::nullopt;
        const Step step = ground_ ? leaveRoad() : stay();
        if (step.stays()) {
            return giveUp(Why::TargetUnreachable);
        }
        ctx_.note(EventKind::Notice, Why::CrossesCountry);
        return step;
    }

    RouteOwner& self_;
    DriveContext& ctx_;
    Vec3 here_;
    double toTarget_;
    std::vector<LaneSpot> spots_;  ///< Near the target.
    double fromRoad_ = 0;
    std::optional<Vec3> ground_;  ///< At a target that it leaves the road for.
    Because cutOff_;              ///< These are of the last path that was looked for.
    double pathLength_ = 0;
    bool wrongWay_ = false;
};

}  // namespace

Step chooseWay(RouteOwner& self, DriveContext& ctx) {
    self.plannedFor = self.target;
    self.goalLane = kNoLane;
    self.leavesRoad = false;
    self.waited = 0;
    return WayFinder(self, ctx).choose();
}

}  // namespace backlot
