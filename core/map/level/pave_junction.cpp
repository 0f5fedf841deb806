#include "core/map/level/pave.h"
#include "core/map/level/strip.h"

namespace backlot {
namespace {

constexpr double kKerbRadius = 5;    // m
constexpr double kOverlap = 0.15;    // m onto each arm, so that no crack shows between the two
constexpr double kSmooth = 0.02;     // m by which an outline may be straightened
constexpr double kOverhang = 0.25;   // m of a turn's width that may lie beyond the kerb
constexpr double kBulbMargin = 0.6;  // m round a turnaround, where noses swing out

void append(Region& shapes, const Region& more) {
    shapes.insert(shapes.end(), more.begin(), more.end());
}

/// A turn as a road of one lane, with a section at every few degrees.
std::vector<Section> sectionsOf(const Lane& turn, double width) {
    constexpr double kStep = toRadians(7);
    std::vector<Section> sections;
    const std::size_t last = turn.points.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec2 along =
            unitOr(Vec2(turn.points[std::min(i + 1, last)].offset - turn.points[i - (i > 0 ? 1 : 0)].offset));
        const Section section{turn.origin + Vec3(turn.points[i].offset), along, 0, width};
        if (i == 0 || i == last || std::abs(angleBetween(sections.back().along, along)) > kStep ||
            glm::distance(sections.back().at, section.at) > kSlopeStep) {
            sections.push_back(section);
        }
    }
    return sections;
}

bool liesOn(const Region& region, std::span<const Section> turn) {
    // A straight turn has no section but its ends.
    Section middle = turn.front();
    middle.at = (turn.front().at + turn.back().at) / 2.0;
    return std::ranges::all_of(turn.size() > 2 ? turn.subspan(1, turn.size() - 2) : std::span(&middle, 1),
                               [&](const Section& section) {
                                   return contains(region, section.beside(0.5, -kOverhang)) &&
                                          contains(region, section.beside(-0.5, kOverhang));
                               });
}

/// Growing and then shrinking fills each inside corner with an arc, and leaves the rest alone.
Region withRoundCorners(const Region& shapes) {
    const Region plain = unite(shapes);
    Region round = simplify(offset(offset(plain, kKerbRadius), -kKerbRadius), kSmooth);
    // Shrinking now and then loses a whole narrow shape.
    const bool whole = areaOf(round) > 0.97 * areaOf(plain);
    if (!whole) {
        append(round, plain);
    }
    return whole ? round : unite(round);
}

class JunctionPaver {
public:
    JunctionPaver(const Map& map, const Junction& junction) : map_(map), junction_(junction) {}

    Paving pave() {
        for (const Arm& arm : junction_.arms) {
            addArm(arm);
        }
        for (const std::int32_t road : junction_.innerRoads) {
            if (!followsTurns()) {
                addRoad(road, 0, map_.roads[road].length());
            }
        }
        if (junction_.kind == JunctionKind::Edge) {
            paveEdge();
        } else {
            paveCarriageway();
            addPavements();
        }
        measure(paving_);
        return std::move(paving_);
    }

private:
    /// Where a road only goes on or turns back, its lanes' own curves make the better outline.
    bool followsTurns() const {
        return junction_.kind != JunctionKind::Crossing && junction_.turnCount > 0 &&
               std::ranges::all_of(junction_.innerRoads, [&](std::int32_t road) {
                   return map_.roads[road].stopsShort == std::array{true, true};
               });
    }

    std::vector<Section> sectionsOn(std::int32_t road, double from, double to) const {
        const RoadShape& shape = map_.roads[road];
        return shape.between(std::max(from, 0.0), std::min(to, shape.length()));
    }

    void addRoad(std::int32_t road, double from, double to) {
        const RoadShape& shape = map_.roads[road];
        const std::vector<Section> sections = sectionsOn(road, from, to);
        append(shapes_, regionOf(stripOutline(sections, {shape.rightEdge}, {shape.leftEdge})));
        pavement_ = std::max(pavement_, map_.authored.roads[road].pavement);
        // Where there are turns, they give the heights, since that is where vehicles are.
        if (junction_.turnCount == 0) {
            paving_.spines.push_back(spineOf(sections));
        }
    }

    void addArm(const Arm& arm) {
        const RoadShape& shape = map_.roads[arm.road];
        const double depth = followsTurns() ? 0.5 : kInfinity;
        if (arm.atRoadEnd) {
            addRoad(arm.road, shape.end - kOverlap, shape.end + depth);
            paving_.spines.push_back(spineOf(sectionsOn(arm.road, shape.end - kSlopeStep, shape.end)));
        } else {
            addRoad(arm.road, shape.start - depth, shape.start + kOverlap);
            paving_.spines.push_back(spineOf(sectionsOn(arm.road, shape.start, shape.start + kSlopeStep)));
        }
    }

    /// It reaches past the road's end, so that no parapet or wall closes it.
    void paveEdge() {
        paving_.carriageway = unite(shapes_);
        paving_.whole = offset(paving_.carriageway, pavement_ + 0.5);
        paving_.atMapEdge = true;
    }

    void paveCarriageway() {
        const bool bulb = junction_.kind == JunctionKind::Turnaround;
        Region covered = followsTurns() ? Region() : withRoundCorners(shapes_);
        const std::size_t shapesBefore = shapes_.size();
        for (const Lane& turn : std::span(map_.lanes).subspan(junction_.firstTurn, junction_.turnCount)) {
            std::vector<Section> sections = sectionsOf(turn, turn.width);
            for (Section& section : sections) {
                const double depth = glm::distance(section.at, turn.origin);
                section.laneWidth += bulb ? 2 * kBulbMargin * std::clamp(depth / 4 - 2, 0.0, 1.0) : 0;
            }
            paving_.spines.push_back(spineOf(sections));
            if (covered.empty() || !liesOn(covered, sections)) {
                append(shapes_, regionOf(stripOutline(sections, {-0.5}, {0.5})));
            }
        }
        paving_.carriageway = shapes_.size() > shapesBefore ? withRoundCorners(shapes_) : std::move(covered);
        for (Shape& shape : paving_.carriageway) {
            std::erase_if(shape.holes, [&](const Outline&) { return bulb; });
        }
    }

    /// All the way round; the arms' own carriageways cut it later.
    void addPavements() {
        paving_.whole = paving_.carriageway;
        if (pavement_ > 0) {
            paving_.whole = offset(paving_.carriageway, pavement_);
            paving_.pavements = paving_.whole;
        }
    }

    const Map& map_;
    const Junction& junction_;
    Paving paving_;
    Region shapes_;        // They overlap.
    double pavement_ = 0;  // m; the widest of its roads'
};

}  // namespace

Mouth mouthOf(const Map& map, const Arm& arm) {
    const RoadShape& shape = map.roads[arm.road];
    const Section section = shape.sectionAt(arm.atRoadEnd ? shape.end : shape.start);
    const Vec3 left = section.beside(shape.leftEdge);
    const Vec3 right = section.beside(shape.rightEdge);
    const double pavement = map.authored.roads[arm.road].pavement;
    return arm.atRoadEnd ? Mouth{right, left, -section.along, pavement}
                         : Mouth{left, right, section.along, pavement};
}

Paving paveJunction(const Map& map, const Junction& junction) {
    return JunctionPaver(map, junction).pave();
}

}  // namespace backlot
