#include "navmesh/query/taut_line.h"

#include "navmesh/plane.h"

namespace backlot::nav {
namespace {

constexpr double kSame = 1e-6;            // m
constexpr double kHeightTolerance = 0.2;  // m; a kerb needs no point of its own
constexpr double kHeightSpacing = 1;      // m between samples of the ground
constexpr int kMostShortcutRounds = 8;

struct Corner {
    Vec3 point;
    std::size_t passed;  ///< The number of gates up to and including its own.
};

/// The funnel: narrows what is seen from `apex` gate by gate, until one side passes the other.
Corner nextCorner(const Corner& apex, const Corridor& corridor, Vec3 end) {
    std::size_t i = apex.passed;
    while (i < corridor.size() && gapToSegment(corridor[i]->left, corridor[i]->right, apex.point) < kSame) {
        ++i;
    }
    if (i == corridor.size()) {
        return {end, i};
    }
    Corner left{corridor[i]->left, i + 1};
    Corner right{corridor[i]->right, i + 1};
    for (++i; i <= corridor.size(); ++i) {
        const Vec3 nextLeft = i < corridor.size() ? corridor[i]->left : end;
        const Vec3 nextRight = i < corridor.size() ? corridor[i]->right : end;
        if (side(apex.point, right.point, nextRight) >= 0) {
            if (side(apex.point, left.point, nextRight) > 0) {
                return left;
            }
            right = {nextRight, i + 1};
        }
        if (side(apex.point, left.point, nextLeft) <= 0) {
            if (side(apex.point, right.point, nextLeft) < 0) {
                return right;
            }
            left = {nextLeft, i + 1};
        }
    }
    return {end, corridor.size()};
}

std::vector<Corner> cornersThrough(Vec3 start, const Corridor& corridor, Vec3 end) {
    std::vector<Corner> corners{{start, 0}};
    do {
        const Corner next = nextCorner(corners.back(), corridor, end);
        const std::size_t count = corners.size();
        if (count > 1 && gapToSegment(corners[count - 2].point, next.point, corners.back().point) < kSame) {
            corners.pop_back();
        }
        corners.push_back(next);
    } while (corners.back().point != end || corners.back().passed < corridor.size());
    return corners;
}

double lengthOf(const std::vector<Corner>& corners) {
    double length = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        length += glm::distance(Vec2(corners[i - 1].point), Vec2(corners[i].point));
    }
    return length;
}

/// The gates of a straight walk between two points, if there is one at an even cost.
std::optional<Corridor> straightWalk(Graph& graph, Cell& from, Vec2 start, const Cell& to, Vec2 end) {
    std::unordered_map<const Cell*, const Gate*> cameBy{{&from, nullptr}};
    std::vector<Cell*> queue{&from};
    for (std::size_t next = 0; next < queue.size() && !cameBy.contains(&to); ++next) {
        for (const Gate& gate : graph.gatesOf(*queue[next])) {
            if (!gate.endsLeg() && segmentsTouch(start, end, gate.left, gate.right, kSame) &&
                cameBy.emplace(gate.to, &gate).second) {
                queue.push_back(gate.to);
            }
        }
    }
    if (!cameBy.contains(&to)) {
        return std::nullopt;
    }
    Corridor gates;
    for (const Gate* gate = cameBy[&to]; gate != nullptr; gate = cameBy[gate->from]) {
        gates.push_back(gate);
    }
    std::ranges::reverse(gates);
    return gates;
}

/// The search may pass on the wrong side of a corner where there is no wall, such as that of a tile.
Corridor withShortcuts(Graph& graph, Cell& startCell, const Corridor& corridor,
                       const std::vector<Corner>& corners) {
    const auto cellAt = [&](std::size_t passed) -> Cell& {
        return passed == 0 ? startCell : *corridor[passed - 1]->to;
    };
    const auto walk = [&](const Corner& from, const Corner& to) -> std::optional<Corridor> {
        return straightWalk(graph, cellAt(from.passed), from.point, cellAt(to.passed), to.point);
    };
    Corridor result;
    for (std::size_t from = 0, to = 1; to < corners.size(); from = to++) {
        Corridor leg(corridor.begin() + corners[from].passed, corridor.begin() + corners[to].passed);
        for (; to + 1 < corners.size(); ++to) {
            std::optional<Corridor> shortcut = walk(corners[from], corners[to + 1]);
            if (!shortcut) {
                break;
            }
            leg = std::move(*shortcut);
        }
        result.insert(result.end(), leg.begin(), leg.end());
    }
    return result;
}

/// Adds those inner points of a straight leg that keep the line near the ground, and its last.
void addSlopeChanges(std::span<const Vec3> leg, std::vector<Vec3>& line) {
    std::size_t worst = 0;
    double worstGap = kHeightTolerance;
    for (std::size_t i = 1; i + 1 < leg.size(); ++i) {
        const double share = shareNearest(leg.front(), leg.back(), leg[i]);
        const double gap = std::abs(leg[i].z - glm::mix(leg.front().z, leg.back().z, share));
        if (gap > worstGap) {
            worst = i;
            worstGap = gap;
        }
    }
    if (worst == 0) {
        line.push_back(leg.back());
    } else {
        addSlopeChanges(leg.first(worst + 1), line);
        addSlopeChanges(leg.subspan(worst), line);
    }
}

/// Goes on from the leg's last point, on the surface of one polygon.
void extendOver(PolygonRef ref, Vec2 to, std::vector<Vec3>& leg) {
    const Vec2 from = leg.back();
    const int steps = static_cast<int>(std::ceil(glm::distance(from, to) / kHeightSpacing));
    for (int step = 1; step <= steps; ++step) {
        const Vec2 at = glm::mix(from, to, static_cast<double>(step) / steps);
        leg.emplace_back(at, ref.nearestTo(at).z);
    }
}

std::vector<Vec3> overTheGround(const Cell& startCell, const Corridor& corridor,
                                const std::vector<Corner>& corners) {
    std::vector<Vec3> line{corners.front().point};
    const Cell* cell = &startCell;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2 from = corners[i - 1].point;
        const Vec2 to = corners[i].point;
        std::vector<Vec3> leg{corners[i - 1].point};
        for (std::size_t passed = corners[i - 1].passed; passed < corners[i].passed; ++passed) {
            const Gate& gate = *corridor[passed];
            const double before = side(gate.left, gate.right, from);
            const double after = side(gate.left, gate.right, to);
            if (before < -kSame && after > -kSame) {
                extendOver(cell->ref, glm::mix(from, to, std::min(1.0, before / (before - after))), leg);
            }
            cell = gate.to;
        }
        extendOver(cell->ref, to, leg);
        leg.push_back(corners[i].point);
        addSlopeChanges(leg, line);
    }
    return line;
}

}  // namespace

std::vector<Vec3> tautLine(Graph& graph, Cell& startCell, Vec3 start, Corridor corridor, Vec3 end) {
    std::vector<Corner> corners = cornersThrough(start, corridor, end);
    for (int round = 0; round < kMostShortcutRounds; ++round) {
        Corridor shorter = withShortcuts(graph, startCell, corridor, corners);
        std::vector<Corner> fewer = cornersThrough(start, shorter, end);
        if (lengthOf(fewer) >= lengthOf(corners)) {
            break;
        }
        corridor = std::move(shorter);
        corners = std::move(fewer);
    }
    return overTheGround(startCell, corridor, corners);
}

}  // namespace backlot::nav
