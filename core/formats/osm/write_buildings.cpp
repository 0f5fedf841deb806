#include "core/formats/osm/write_buildings.h"

#include "core/base/box_grid.h"
#include "core/formats/osm/ids.h"
#include "core/formats/roads/network.h"
#include "core/map/level/paving.h"

#include <mutex>

namespace backlot::osm {
namespace {

constexpr double kVerge = 0.5;        // m kept free beside a carriageway, for the overhang of turning cars
constexpr double kPlotCellSize = 32;  // m
constexpr double kLeastArea = 4;      // m² of a courtyard, or of what a cut leaves
constexpr double kNoArea = 0.005;     // m²

/// The ground that buildings must leave to the roads.
class RightOfWay {
public:
    explicit RightOfWay(std::vector<Paving> pavings)
        : pavings_(std::move(pavings)), verged_(pavings_.size()), once_(pavings_.size()) {
        for (std::size_t i = 0; i < pavings_.size(); ++i) {
            grid_.add(pavings_[i].bounds.grown(kVerge), static_cast<std::uint32_t>(i));
        }
    }

    /// What may have to be cut from a building. Roads that pass over or under it are not.
    std::vector<Shape> cutsFrom(const Outline& outline, double floor, double roof) {
        const Bounds bounds = boundsOf(outline);
        std::vector<Shape> cuts;
        for (const std::uint32_t i : grid_.near(bounds)) {
            const Paving& paving = pavings_[i];
            if (paving.bounds.grown(kVerge).overlaps(bounds) && paving.lowest < roof + kVerge &&
                paving.highest + roads::kHeadroom > floor && comesNear(paving.whole, outline)) {
                std::call_once(once_[i], [&] { verged_[i] = offset(paving.carriageway, kVerge); });
                cuts.insert(cuts.end(), paving.whole.begin(), paving.whole.end());
                cuts.insert(cuts.end(), verged_[i].begin(), verged_[i].end());
            }
        }
        return cuts;
    }

private:
    /// A quick test that spares most buildings the costly cut. It may say yes too often.
    static bool comesNear(const Region& region, const Outline& outline) {
        const Bounds bounds = boundsOf(outline).grown(kVerge);
        for (const Shape& shape : region) {
            Vec2 previous = shape.outline.back();
            for (const Vec2 corner : shape.outline) {
                if (boundsOf(std::array{previous, corner}).overlaps(bounds) &&
                    straddles(previous, corner, outline)) {
                    return true;
                }
                previous = corner;
            }
            if (contains(shape.outline, outline.front())) {
                return true;
            }
        }
        return false;
    }

    /// Whether the line through two points comes within the verge of the outline's hull.
    static bool straddles(Vec2 a, Vec2 b, const Outline& outline) {
        const Vec2 along = unitOr(b - a);
        return std::ranges::any_of(outline, [&](Vec2 corner) { return cross(along, corner - a) < kVerge; }) &&
               std::ranges::any_of(outline, [&](Vec2 corner) { return cross(along, corner - a) > -kVerge; });
    }

    std::vector<Paving> pavings_;
    std::vector<Region> verged_;  ///< The carriageways with their verges, made when first needed.
    std::vector<std::once_flag> once_;
    BoxGrid grid_{kPlotCellSize};
};

Outline projected(const Outline& degrees, const Projection& projection) {
    Outline outline(degrees.size());
    std::ranges::transform(degrees, outline.begin(),
                           [&](Vec2 corner) { return projection.toMetres(corner); });
    return outline;
}

/// A building's outline has no holes, so each courtyard is joined to the outside by a slit too thin to enter.
void addWithoutHoles(Shape shape, std::vector<Outline>& outlines) {
    constexpr double kHalfSlit = 0.03;  // m
    const auto eastmost = [](const Outline& outline) {
        return std::ranges::max(outline, {}, [](Vec2 p) { return p.x; });
    };
    std::erase_if(shape.holes, [](const Outline& hole) { return std::abs(signedArea(hole)) < kLeastArea; });
    if (shape.holes.empty()) {
        outlines.push_back(std::move(shape.outline));
        return;
    }
    // No other courtyard lies east of this corner, so the first wall there is an outer one.
    const Vec2 start =
        eastmost(std::ranges::max(shape.holes, {}, [&](const Outline& hole) { return eastmost(hole).x; }));
    double wall = eastmost(shape.outline).x;
    Vec2 a = shape.outline.back();
    for (const Vec2 b : shape.outline) {
        if ((a.y > start.y) != (b.y > start.y)) {
            const double x = std::lerp(a.x, b.x, (start.y - a.y) / (b.y - a.y));
            wall = x >= start.x ? std::min(wall, x) : wall;
        }
        a = b;
    }
    const double west = start.x - kHalfSlit;
    const double east = wall + kHalfSlit;
    const Outline slit{{west, start.y - kHalfSlit},
                       {east, start.y - kHalfSlit},
                       {east, start.y + kHalfSlit},
                       {west, start.y + kHalfSlit}};
    for (Shape& part : subtract({shape}, regionOf(slit))) {
        if (part.holes.size() >= shape.holes.size()) {
            part.holes.clear();  // The slit missed, so the courtyards are built over.
        }
        addWithoutHoles(std::move(part), outlines);
    }
}

/// Whether a piece left by a cut is too small or thin to be a building.
bool isSliver(const Shape& shape) {
    constexpr double kLeastThickness = 1;  // m
    const double area = areaOf(shape);
    return area < kLeastArea || area < kLeastThickness * glm::length(boundsOf(shape.outline).size());
}

/// What becomes of one plot.
struct Pieces {
    std::vector<Outline> outlines;
    bool cut = false;
};

Pieces piecesOf(const Plot& plot, const Projection& projection, RightOfWay& rightOfWay) {
    constexpr double kTolerance = 0.03;  // m
    const Outline outline = projected(plot.outline, projection);
    const std::vector<Shape> cuts = rightOfWay.cutsFrom(outline, plot.floor, plot.floor + plot.height);
    Pieces pieces;
    if (cuts.empty() && plot.courtyards.empty()) {
        pieces.outlines.push_back(outline);
    } else {
        Region region = regionOf(outline);
        for (const Outline& courtyard : plot.courtyards) {
            region = subtract(region, regionOf(projected(courtyard, projection)));
        }
        Region rest = subtract(region, cuts);
        pieces.cut = areaOf(rest) < areaOf(region) - kNoArea;
        if (pieces.cut) {
            std::erase_if(rest, isSliver);
            region = simplify(rest, kTolerance);
        }
        std::ranges::for_each(region, [&](const Shape& shape) { addWithoutHoles(shape, pieces.outlines); });
    }
    for (Outline& piece : pieces.outlines) {
        std::ranges::transform(piece, piece.begin(), [](Vec2 corner) { return toCentimetre(corner); });
        piece.erase(std::unique(piece.begin(), piece.end()), piece.end());
    }
    std::erase_if(pieces.outlines,
                  [](const Outline& piece) { return std::abs(signedArea(piece)) < kNoArea; });
    return pieces;
}

}  // namespace

Result<> writeBuildings(const std::vector<Plot>& plots, const Projection& projection, AuthoredMap& map,
                        Omissions& omissions) {
    if (plots.empty()) {
        return {};
    }
    const Workers workers;
    const Result<Map> roads = compileMap(map, workers);
    if (!roads) {
        return failure(roads.error());
    }
    RightOfWay rightOfWay(pavingOf(*roads, workers));
    std::vector<Pieces> all(plots.size());
    workers.forEach(plots.size(),
                    [&](std::size_t i) { all[i] = piecesOf(plots[i], projection, rightOfWay); });

    Ids ids;
    for (std::size_t i = 0; i < plots.size(); ++i) {
        const Plot& plot = plots[i];
        const std::string_view kind = plot.isRelation ? "relation" : "way";
        if (all[i].outlines.empty()) {
            omissions.add("buildings left out that have no area, or none beside the road", kind, plot.id);
        } else if (all[i].cut) {
            omissions.add("buildings cut back from a road or its pavement", kind, plot.id);
        }
        for (Outline& outline : all[i].outlines) {
            map.buildings.push_back({ids.next(plot.isRelation ? "br" : "b", plot.id), std::move(outline),
                                     toCentimetre(plot.floor), toCentimetre(plot.height)});
        }
    }
    return {};
}

}  // namespace backlot::osm
