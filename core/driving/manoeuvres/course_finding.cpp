// Hybrid A*. It searches outwards from the space, where there is least room, and from each pose that it
// reaches it tries to join the vehicle by an arc, a straight and an arc.

#include "core/driving/manoeuvres/course_finding.h"

#include "core/driving/avoidance/hazards.h"

#include <queue>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace backlot {
namespace {

/// What is left of the lock is for correcting errors.
constexpr double kPlannedLock = 0.9;
constexpr double kLeastRoom = 0.08;  // m round a vehicle in its space

// What a course costs, in metres of driving forwards.
constexpr double kForReverse = 1.3;  // for each metre
constexpr double kForKerb = 3;       // for each metre with a wheel over one
constexpr double kForGear = 5;
constexpr double kForWheel = 0.5;

struct Piece {
    int side = 0;
    double length = 0;  ///< As the vehicle drives it, towards the space.
};

using Link = std::array<Piece, 3>;

double costOf(const Piece& piece, const Piece& next) {
    const double metres = std::abs(piece.length) * (piece.length < 0 ? kForReverse : 1);
    if (next.length == 0 || piece.length == 0) {
        return metres;
    }
    return metres + (piece.length * next.length < 0 ? kForGear : (piece.side != next.side ? kForWheel : 0));
}

/// Dubins's path of two arcs and their tangent, all in one gear.
std::optional<Link> linkBetween(const AxlePose& from, const AxlePose& to, double radius, int first, int last,
                                double gear) {
    const Vec2 between =
        to.at + leftOf(to.forward()) * (radius * last) - from.at - leftOf(from.forward()) * (radius * first);
    const double across = radius * (last - first);
    const double squared = glm::dot(between, between) - square(across);
    if (squared < 0) {
        return std::nullopt;
    }
    const double straight = gear * std::sqrt(squared);
    const double heading = std::atan2(between.y, between.x) - std::atan2(across, straight);
    const auto arc = [&](int side, double turn) {
        constexpr double kNone = 1e-3;  // radians
        const double angle = std::remainder(turn * side * gear - kPi + kNone, 2 * kPi) + kPi - kNone;
        return Piece{side, angle < kNone ? 0 : gear * angle * radius};
    };
    return Link{arc(first, heading - from.heading), Piece{0, straight}, arc(last, to.heading - heading)};
}

class CourseFinder {
public:
    CourseFinder(const DriveContext& ctx, const Footprint& from, const Footprint& space)
        : ctx_(ctx), space_(space), scale_(ctx.type.wheelbase / 2.7),
          curvature_(std::tan(toRadians(kPlannedLock * std::min(ctx.vehicle.handling.lock, 50.0F))) /
                     ctx.type.wheelbase),
          start_(AxlePose::of(Vec2(from.centre), from.forward, ctx.type)),
          goal_(AxlePose::of(Vec2(space.centre), space.forward, ctx.type)) {
        const double reach = glm::distance(start_.at, goal_.at) + 4 * ctx.type.length;
        for (const Hazard& hazard : hazardsNear(ctx, reach, reach)) {
            if (!hazard.moves()) {
                things_.push_back(hazard.body);
            }
        }
        startRoom_ = roomAt(start_);
        goalRoom_ = roomAt(goal_);
        constexpr double kBesideRoad = 4;  // m
        const bool isBeside = ctx.map.strips.covers(ctx.map.lanes, space.centre, kBesideRoad);
        kerbCost_ = isOnRoad(goal_) ? kForKerb : (isBeside ? kForKerb / 3 : 0);
    }

    std::optional<Course> find() {
        constexpr int kMostTried = 3000;
        constexpr int kTriedAfterFair = 500;
        constexpr double kFair = 1.3;  // times the least that any other might cost
        nodes_.push_back({goal_});
        open_.emplace(0, 0);
        for (int left = kMostTried; left > 0 && !open_.empty() && open_.top().first < bestCost_;) {
            const auto [least, index] = open_.top();
            open_.pop();
            if (seen_.insert(cellOf(nodes_[index].pose)).second) {
                tryToJoin(index);
                left = std::min(left - 1, bestCost_ < kFair * least ? kTriedAfterFair : kMostTried);
                expand(index);
            }
        }
        return best_;
    }

private:
    struct Node {
        AxlePose pose;
        Piece piece;  ///< From here to its parent.
        std::size_t parent = 0;
        double cost = 0;
        std::size_t pieces = 0;
    };

    double roomAt(const AxlePose& pose) const {
        constexpr double kPlenty = 1;  // m
        const Footprint body = pose.body(ctx_.type, space_.centre.z);
        double room = kPlenty;
        for (const Footprint& thing : things_) {
            if (thing.distanceTo(Vec2(body.centre)) < body.halfLength + body.halfWidth + kPlenty) {
                room = std::min(room, -overlapDepth(body, thing));
            }
        }
        return room;
    }

    /// It gives things a wider berth away from the space, but no wider than it has at either end.
    bool isFree(const AxlePose& pose) const {
        constexpr double kWidest = 0.3;  // m
        const double fromGoal = glm::distance(pose.at, goal_.at);
        const double berth = std::min(
            {kWidest, ctx_.missionTuning().parkMargin + 0.05 * std::max(fromGoal - ctx_.type.length, 0.0),
             std::min(startRoom_ / 2, startRoom_ - 0.01) + 0.02 * glm::distance(pose.at, start_.at),
             goalRoom_ - 0.01 + 0.01 * fromGoal});
        const Bounds& ground = ctx_.map.ground;
        return roomAt(pose) > berth && (!ground.contains(goal_.at) || ground.contains(pose.at));
    }

    bool isOnRoad(const AxlePose& pose) const {
        constexpr double kGutter = 0.15;  // m
        constexpr double kCell = 0.2;     // m
        const Footprint body = pose.body(ctx_.type, space_.centre.z);
        const double front = ctx_.type.axleAhead();
        const double rear = front - ctx_.type.wheelbase;
        const double side = body.halfWidth - 0.1;
        return std::ranges::all_of(
            std::array<Vec2, 4>{{{front, side}, {front, -side}, {rear, side}, {rear, -side}}},
            [&](Vec2 wheel) {
                const Vec2 cell = glm::round(space_.toLocal(body.toWorld(wheel)) / kCell);
                const auto [known, isNew] = paving_.try_emplace(std::llround(cell.x * 4096 + cell.y));
                if (isNew) {
                    known->second = ctx_.map.strips.covers(
                        ctx_.map.lanes, {space_.toWorld(cell * kCell), body.centre.z}, kGutter);
                }
                return known->second;
            });
    }

    /// How much of a piece that ends at a pose is free, going back from there.
    double freeBefore(const AxlePose& end, const Piece& piece, double step) const {
        const int steps = static_cast<int>(std::ceil(std::abs(piece.length) / step));
        for (int i = 1; i <= steps; ++i) {
            if (!isFree(end.after(piece.side * curvature_, -piece.length * i / steps))) {
                return piece.length * (i - 1) / steps;
            }
        }
        return piece.length;
    }

    double kerbCostOf(const AxlePose& end, const Piece& piece) const {
        const int steps = kerbCost_ > 0 ? static_cast<int>(std::ceil(std::abs(piece.length))) : 0;
        double cost = 0;
        for (int i = 1; i <= steps; ++i) {
            cost += isOnRoad(end.after(piece.side * curvature_, -piece.length * i / steps))
                        ? 0
                        : kerbCost_ * std::abs(piece.length) / steps;
        }
        return cost;
    }

    bool isInSpace(const AxlePose& pose) const {
        return glm::distance(pose.at, goal_.at) < 0.35 * ctx_.type.length;
    }

    /// Poses are told apart more finely in the space.
    std::int64_t cellOf(const AxlePose& pose) const {
        const bool near = isInSpace(pose);
        const Vec2 at = space_.toLocal(pose.at) / ((near ? 0.15 : 0.8) * scale_);
        const std::int64_t turns =
            std::llround(std::remainder(pose.heading - goal_.heading, 2 * kPi) / (near ? 0.05 : 0.16));
        return ((std::llround(at.x) * 4096 + std::llround(at.y)) * 256 + turns) * 2 + (near ? 1 : 0);
    }

    /// A little more than the least that is left, for a quicker search.
    double estimateFrom(const AxlePose& pose) const {
        constexpr double kEager = 1.2;
        return kEager * glm::distance(pose.at, start_.at) +
               std::abs(std::remainder(pose.heading - start_.heading, 2 * kPi)) / curvature_;
    }

    /// Each child is a whole piece, to one of the stations along an arc or a straight. So the cheapest way to
    /// a pose has few pieces.
    void expand(std::size_t index) {
        const Node node = nodes_[index];
        for (int kind = 0; kind < 6 && node.pieces + Link().size() < Course::kMostPieces; ++kind) {
            const Piece way{kind / 2 - 1, kind % 2 == 0 ? 1.0 : -1.0};
            if (way.side != node.piece.side || way.length * node.piece.length <= 0) {
                addStations(node, index, way);
            }
        }
    }

    void addStations(const Node& node, std::size_t index, const Piece& way) {
        const double longest = way.side == 0 ? glm::distance(node.pose.at, start_.at) + ctx_.type.length
                                             : 0.55 * kPi / curvature_;
        Piece whole{way.side};
        AxlePose pose = node.pose;
        double kerbCost = 0;
        for (bool free = true; free && std::abs(whole.length) < longest;) {
            const bool near = isInSpace(pose);
            Piece part{way.side,
                       way.length * scale_ * (way.side == 0 ? 0.6 + 0.3 * std::abs(whole.length) : 0.7)};
            const double length = freeBefore(pose, part, near ? 0.05 : 0.25);
            free = std::exchange(part.length, length) == length;
            kerbCost += kerbCostOf(pose, part);
            pose = pose.after(way.side * curvature_, -length);
            whole.length += length;
            if (std::abs(whole.length) > 0.15 && length != 0 && !seen_.contains(cellOf(pose))) {
                const double cost = node.cost + costOf(whole, node.piece) + kerbCost;
                open_.emplace(cost + estimateFrom(pose), nodes_.size());
                nodes_.push_back({pose, whole, index, cost, node.pieces + 1});
            }
        }
    }

    void tryToJoin(std::size_t index) {
        const Node& node = nodes_[index];
        for (int kind = 0; kind < 8; ++kind) {
            const std::optional<Link> link =
                linkBetween(start_, node.pose, 1 / curvature_, (kind & 1) != 0 ? 1 : -1,
                            (kind & 2) != 0 ? 1 : -1, (kind & 4) != 0 ? -1 : 1);
            if (const double cost = link ? costVia(node, *link) : kInfinity; link && cost < bestCost_) {
                bestCost_ = cost;
                best_ = courseOf(*link, index);
            }
        }
    }

    /// Infinite if it is blocked, or no better than the best.
    double costVia(const Node& node, const Link& link) const {
        constexpr double kLongestArc = 1.2 * kPi;
        double cost = node.cost;
        Piece next = node.piece;
        for (const Piece& piece : link | std::views::reverse) {
            cost += std::abs(piece.side * piece.length) * curvature_ > kLongestArc ? kInfinity
                                                                                   : costOf(piece, next);
            next = piece.length != 0 ? piece : next;
        }
        AxlePose end = node.pose;
        for (const Piece& piece : link | std::views::reverse) {
            if (cost >= bestCost_ || freeBefore(end, piece, 0.2) != piece.length) {
                return kInfinity;
            }
            cost += kerbCostOf(end, piece);
            end = end.after(piece.side * curvature_, -piece.length);
        }
        return cost;
    }

    Course courseOf(const Link& link, std::size_t index) const {
        std::vector<Piece> pieces;
        const auto add = [&](const Piece& piece) {
            if (!pieces.empty() && pieces.back().side == piece.side &&
                pieces.back().length * piece.length > 0) {
                pieces.back().length += piece.length;
            } else if (std::abs(piece.length) > Course::kStep) {
                pieces.push_back(piece);
            }
        };
        std::ranges::for_each(link, add);
        for (; index != 0; index = nodes_[index].parent) {
            add(nodes_[index].piece);
        }
        Course course{Vec2f(start_.at - Vec2(space_.centre)), static_cast<float>(start_.heading),
                      static_cast<float>(curvature_)};
        for (const Piece& piece : pieces) {
            course.lengths[course.count] =
                static_cast<std::int16_t>(std::lround(piece.length / Course::kStep));
            course.sides[course.count++] = static_cast<std::int8_t>(piece.side);
        }
        return course;
    }

    using Entry = std::pair<double, std::size_t>;

    const DriveContext& ctx_;
    const Footprint& space_;
    double scale_;  ///< Of the vehicle, to a sedan.
    double curvature_;
    AxlePose start_;
    AxlePose goal_;
    std::vector<Footprint> things_;
    double startRoom_ = 0;
    double goalRoom_ = 0;
    double kerbCost_ = 0;  ///< Nothing, for a space that is far from any road.

    mutable std::unordered_map<std::int64_t, bool> paving_;  ///< Whether a cell is on the road, once asked.

    std::vector<Node> nodes_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    std::unordered_set<std::int64_t> seen_;
    std::optional<Course> best_;
    double bestCost_ = kInfinity;
};

}  // namespace

Because occupierOf(const DriveContext& ctx, const Footprint& space) {
    const double reach = glm::distance(ctx.vehicle.position, space.centre) + ctx.type.length;
    for (const Hazard& hazard : hazardsNear(ctx, reach, reach)) {
        if (!hazard.moves() && overlapDepth(space, hazard.body) > -kLeastRoom) {
            return {hazard.id ? Why::SpaceIsTaken : Why::SpaceIsWalled, hazard.id};
        }
    }
    const Lookout& lookout = ctx.around.senses.lookout;
    const Vec3 tail(space.toWorld({-space.halfLength, 0}), space.centre.z);
    const auto seen =
        lookout ? lookout(tail, space.forward, 2 * space.halfLength, space.halfWidth) : std::nullopt;
    return seen && seen->who != ctx.vehicle.id ? Because(Why::SpaceIsTaken, seen->who) : Because();
}

std::optional<Course> findCourse(const DriveContext& ctx, const Footprint& space) {
    return CourseFinder(ctx, ctx.vehicle.footprint(ctx.type), space).find();
}

std::optional<Course> findWayOut(const DriveContext& ctx, const Footprint& open) {
    const Footprint space = ctx.vehicle.footprint(ctx.type);
    const std::optional<Course> in = CourseFinder(ctx, open, space).find();
    return in ? std::optional(in->backwards()) : std::nullopt;
}

}  // namespace backlot
