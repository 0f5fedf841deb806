#include "widgets/geometry/plot_mesh.h"

#include "core/base/random.h"
#include "core/map/level/region.h"

namespace backlot::ui {
namespace {

// All of it lies in the layer of roofs, so that it is hidden with the buildings. It is lower than a unit,
// since crowds walk through it.

/// m above a building's floor: enough to clear a pavement.
constexpr double kPlotLift = 0.14;
constexpr Colour kAsh = 0xFF2A2928;
constexpr Colour kStone = 0xFF7B7770;

void addSlab(Mesh& mesh, const Region& plot, double z, Colour colour) {
    for (const auto& [a, b, c] : triangulate(plot)) {
        mesh.add(Layer::Roofs, std::array{Vec3(a, z), Vec3(b, z), Vec3(c, z)}, colour);
    }
}

void addDashes(Mesh& mesh, const Region& plot, double z, Colour colour) {
    constexpr double kPitch = 2.5;  // m
    constexpr double kWidth = 0.45;
    forEdges(plot, [&](Vec2 from, Vec2 to) {
        const int dashes = static_cast<int>(std::clamp(glm::distance(from, to) / kPitch, 1.0, 200.0));
        const Vec3 inward(leftOf(unitOr(to - from)) * kWidth, 0);
        // Half a dash lies at each end, so that corners are marked.
        const auto at = [&](double along) {
            return Vec3(glm::mix(from, to, std::clamp(along / dashes, 0.0, 1.0)), z);
        };
        for (int dash = 0; dash <= dashes; ++dash) {
            const Vec3 begin = at(dash - 0.3);
            const Vec3 end = at(dash + 0.3);
            mesh.addQuad(Layer::Roofs, {begin, end, end + inward, begin + inward}, colour);
        }
    });
}

void addStone(Mesh& mesh, Vec3 at, double size, Colour colour, Random& random) {
    const Vec3 top = at + Vec3(0, 0, random.between(0.25, 0.6));
    const double turn = random.between(0, 90);
    std::array<Vec3, 4> foot{};
    for (std::size_t i = 0; i < foot.size(); ++i) {
        foot[i] =
            at + Vec3(directionOf(turn + 90.0 * static_cast<double>(i)) * size * random.between(0.5, 1), 0);
    }
    for (std::size_t i = 0; i < foot.size(); ++i) {
        const Vec3 next = foot[(i + 1) % foot.size()];
        const Vec3 normal = glm::normalize(glm::cross(next - foot[i], top - foot[i]));
        mesh.add(Layer::Roofs, std::array{foot[i], next, top}, shaded(colour, square(lightOn(normal))));
    }
}

/// Stones lie thickest where the walls stood.
void addRubble(Mesh& mesh, const Region& plot, double z, Colour colour, Random random) {
    constexpr double kMostStones = 600;
    const Bounds bounds = boundsOf(plot);
    const auto drop = [&](Vec2 at) {
        if (contains(plot, at)) {
            const double size = random.between(0.5, 1.3);
            addStone(mesh, {at, z}, size, shaded(colour, random.between(0.6, 1)), random);
        }
    };
    for (int left = static_cast<int>(std::min(areaOf(plot) / 5, kMostStones)); left > 0; --left) {
        drop(bounds.min + bounds.size() * Vec2{random.unit(), random.unit()});
    }
    forEdges(plot, [&](Vec2 from, Vec2 to) {
        for (int left = static_cast<int>(std::min(glm::distance(from, to) * 1.5, kMostStones)); left > 0;
             --left) {
            drop(glm::mix(from, to, random.unit()) + leftOf(unitOr(to - from)) * 0.6);
        }
    });
}

void addPlot(Mesh& mesh, const Building& building, std::int32_t index, SiteState state) {
    const Region plot = regionOf(building.outline);
    const double z = building.floor + kPlotLift;
    const Colour own = colours::ofTeam(building.team);
    if (state == SiteState::Fallen) {
        addSlab(mesh, plot, z, kAsh);
        addRubble(mesh, plot, z, mixed(kStone, own, 50), Random(index, {}, 0, "rubble"));
        return;
    }
    const Colour paint = state == SiteState::Rising ? colours::kAmber : own;
    addSlab(mesh, plot, z, mixed(colours::kGround, paint, 28));
    addDashes(mesh, plot, z + 0.04, paint);
}

}  // namespace

const std::shared_ptr<const Mesh>& PlotMesh::of(const Map& map, std::span<const Site> sites) {
    std::vector<std::pair<std::int32_t, SiteState>> plots;
    for (const Site& site : sites) {
        if (site.state != SiteState::Standing) {
            plots.emplace_back(site.building, site.state);
        }
    }
    if (plots != plots_) {
        plots_ = std::move(plots);
        Mesh mesh(map.bounds);
        for (const auto& [index, state] : plots_) {
            addPlot(mesh, map.authored.buildings[index], index, state);
        }
        mesh_ = plots_.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh));
    }
    return mesh_;
}

}  // namespace backlot::ui
