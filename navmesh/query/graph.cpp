#include "navmesh/query/graph.h"

#include "navmesh/plane.h"

namespace backlot::nav {
namespace {

constexpr double kTouching = 1e-3;  // m

/// The part of the edge from `right` to `left` that an edge of the next tile shares, which runs from its
/// `start` on the left to its `end` on the right.
std::optional<Gate> sharedPart(Vec3 right, Vec3 left, Vec3 start, Vec3 end, double heightTolerance) {
    const double width = glm::distance(Vec2(right), Vec2(left));
    if (std::abs(side(right, left, start)) + std::abs(side(right, left, end)) > kTouching * width) {
        return std::nullopt;
    }
    const double first = shareNearest(right, left, end);
    const double last = shareNearest(right, left, start);
    if ((last - first) * width < kTouching) {
        return std::nullopt;
    }
    const Gate gate{.left = glm::mix(right, left, last), .right = glm::mix(right, left, first)};
    const Vec3 middle = (gate.left + gate.right) / 2.0;
    const double otherHeight = glm::mix(start.z, end.z, shareNearest(start, end, middle));
    return std::abs(otherHeight - middle.z) <= heightTolerance ? std::optional(gate) : std::nullopt;
}

}  // namespace

bool Gate::endsLeg() const {
    return landing || from->cost != to->cost;
}

Graph::Graph(TileStore& tiles, const PathOptions& options) : tiles_(tiles), options_(options) {}

Cell& Graph::cellOf(PolygonRef ref) {
    const double cost = options_.costs.at(static_cast<std::size_t>(ref.polygon().area));
    return cells_.try_emplace(&ref.polygon(), Cell{ref, cost}).first->second;
}

bool Graph::isOpen(PolygonRef ref) const {
    return std::isfinite(options_.costs.at(static_cast<std::size_t>(ref.polygon().area)));
}

double Graph::leastCost() const {
    return std::ranges::min(options_.costs);
}

const Tile& Graph::tileAt(TileKey key) {
    if (const Tile* tile = tiles_.peek(key)) {
        return *tile;
    }
    if (options_.parallel) {
        // A search that needs one tile soon needs those beside it.
        options_.parallel(4, [&](std::size_t i) {
            tiles_.get({key.x ^ static_cast<std::int32_t>(i % 2), key.y ^ static_cast<std::int32_t>(i / 2)});
        });
    }
    return tiles_.get(key);
}

void Graph::addGate(Cell& cell, PolygonRef to, Gate gate) {
    if (isOpen(to)) {
        gate.from = &cell;
        gate.to = &cellOf(to);
        gate.number = gateCount_++;
        cell.gates->push_back(gate);
    }
}

void Graph::addBorderGates(Cell& cell, Vec3 right, Vec3 left) {
    const Vec2 along = glm::sign(Vec2(left - right));
    const TileKey own = cell.ref.tile->key;
    const Tile& next =
        tileAt({own.x + static_cast<std::int32_t>(along.y), own.y - static_cast<std::int32_t>(along.x)});
    // Both edges are chords of one surface, and floors are further apart than this.
    const double tolerance = std::max(tiles_.settings().agentClimb, tiles_.settings().agentHeight / 2);
    for (std::uint32_t i = 0; i < next.polygons.size(); ++i) {
        const Polygon& other = next.polygons[i];
        for (std::uint32_t edge = 0; edge < other.cornerCount; ++edge) {
            if (other.neighbours[edge] != kTileBorder) {
                continue;
            }
            const Vec3 end = other.corners[(edge + 1) % other.cornerCount];
            if (const std::optional<Gate> gate =
                    sharedPart(right, left, other.corners[edge], end, tolerance)) {
                addGate(cell, {&next, i}, *gate);
            }
        }
    }
}

void Graph::addLinkGates(Cell& cell) {
    const Polygon& polygon = cell.ref.polygon();
    const Box box = boxAround(std::span(polygon.corners).first(polygon.cornerCount));
    for (const std::uint32_t end : tiles_.geometry().linkEnds.touching(box)) {
        const Link& link = tiles_.geometry().geometry.links[end / 2];
        const bool forwards = end % 2 == 0;
        const auto footholdAt = [&](Vec3 at) { return Locator(tiles_).nearest({at, at.z}, link.reach); };
        const std::optional<Foothold> here = footholdAt(forwards ? link.from : link.to);
        if (!here || here->on != cell.ref) {
            continue;
        }
        if (const std::optional<Foothold> there = footholdAt(forwards ? link.to : link.from)) {
            addGate(cell, there->on,
                    {.left = here->point,
                     .right = here->point,
                     .landing = there->point,
                     .wrongWay = !forwards && !link.bothWays});
        }
    }
}

const std::vector<Gate>& Graph::gatesOf(Cell& cell) {
    if (cell.gates) {
        return *cell.gates;
    }
    cell.gates.emplace();
    const Polygon& polygon = cell.ref.polygon();
    for (std::uint32_t edge = 0; edge < polygon.cornerCount; ++edge) {
        const Vec3 right = polygon.corners[edge];
        const Vec3 left = polygon.corners[(edge + 1) % polygon.cornerCount];
        const std::int32_t neighbour = polygon.neighbours[edge];
        if (neighbour == kTileBorder) {
            addBorderGates(cell, right, left);
        } else if (neighbour != kWall) {
            addGate(cell, {cell.ref.tile, static_cast<std::uint32_t>(neighbour)},
                    {.left = left, .right = right});
        }
    }
    if (options_.takesLinks) {
        addLinkGates(cell);
    }
    return *cell.gates;
}

}  // namespace backlot::nav
