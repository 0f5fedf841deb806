#include "core/map/level/level_parts.h"
#include "core/map/level/strip.h"

namespace backlot {
namespace {

// Metres.
constexpr double kOnGround = 0.05;
constexpr double kLowestDeck = 1.8;  // A lower road is an embankment, with no room for anyone inside it.
constexpr double kDeckThickness = 0.7;
constexpr double kLowestParapet = 1;  // The height of road from which it has one.
constexpr double kParapetHeight = 1;
constexpr double kParapetWidth = 0.25;
constexpr double kPierWidth = 1.1;
constexpr double kTunnelHeight = 4.2;
constexpr double kLeastCover = 0.3;  // Of earth over a tunnel.
constexpr double kProbe = 0.25;      // Beyond an edge, to see whether the paving goes on.
constexpr double kProbeSpacing = 0.5;

bool isTunnel(const Paving& paving) {
    return paving.highest <= -kTunnelHeight - kLeastCover;
}

/// What lies beyond a piece of a paving's edge.
enum class Beyond : std::uint8_t { Nothing, Road, Daylight };

class StructureBuilder {
public:
    StructureBuilder(Level& level, const Paving& paving, const PavingIndex& index)
        : level_(level), paving_(paving), neighbours_(index.near(paving.bounds.grown(kPierWidth))) {}

    void build() {
        const Region outline =
            paving_.isLevel() ? paving_.whole : withShortEdges(paving_.whole, 4 * kSlopeStep);
        forEdges(outline, [&](Vec2 from, Vec2 to) { alongEdge(from, to); });
        if (isTunnel(paving_)) {
            addUnderside(outline, kTunnelHeight);
        } else if (isDeck()) {
            addUnderside(outline, -kDeckThickness);
            addPier();
        }
    }

private:
    bool isDeck() const { return paving_.highest > kLowestDeck; }

    Beyond beyond(Vec2 point) const {
        const double height = paving_.heightAt(point);
        for (const Paving* other : neighbours_) {
            if (other->bounds.contains(point) &&
                (contains(other->whole, point) || contains(other->carriageway, point)) &&
                std::abs(other->heightAt(point) - height) < kSameDeck) {
                return isTunnel(paving_) && !isTunnel(*other) ? Beyond::Daylight : Beyond::Road;
            }
        }
        return Beyond::Nothing;
    }

    /// Splits an edge where what lies beyond it changes.
    void alongEdge(Vec2 from, Vec2 to) {
        const int steps = std::max(1, static_cast<int>(std::ceil(glm::distance(from, to) / kProbeSpacing)));
        const Vec2 outward = -leftOf(unitOr(to - from));
        const auto at = [&](double step) { return from + (to - from) * (step / steps); };
        for (int first = 0, end = 1; first < steps; first = end++) {
            const Beyond kind = beyond(at(first + 0.5) + outward * kProbe);
            while (end < steps && beyond(at(end + 0.5) + outward * kProbe) == kind) {
                ++end;
            }
            const Vec3 a = paving_.lift(at(first));
            const Vec3 b = paving_.lift(at(end));
            if (kind == Beyond::Daylight) {
                const Vec3 up(0, 0, kTunnelHeight);
                addUpright(level_, Surface::Structure, a + up, b + up, 0, 0);
            } else if (kind == Beyond::Nothing && a.z + b.z < 0) {
                addRetainingWall(a, b);
            } else if (kind == Beyond::Nothing) {
                addSide(a, b, outward);
            }
        }
    }

    void addWall(Vec3 from, Vec3 to, double topAtFrom, double topAtTo) {
        addUpright(level_, Surface::Structure, from, to, topAtFrom, topAtTo);
        // Anything lower is a step.
        if (std::max(topAtFrom - from.z, topAtTo - to.z) > kParapetHeight / 2) {
            level_.walls.push_back({from, to, std::min(from.z, to.z), std::max(topAtFrom, topAtTo)});
        }
    }

    void addRetainingWall(Vec3 a, Vec3 b) {
        const auto top = [&](Vec3 foot) { return isTunnel(paving_) ? foot.z + kTunnelHeight : 0; };
        addWall(b, a, top(b), top(a));
    }

    void addSide(Vec3 a, Vec3 b, Vec2 outward) {
        const auto foot = [&](Vec3 point) {
            return Vec3(Vec2(point), isDeck() ? point.z - kDeckThickness : 0);
        };
        if (std::max(a.z, b.z) < kLowestParapet) {
            addWall(foot(a), foot(b), a.z, b.z);
            return;
        }
        const Vec3 out(outward * kParapetWidth, 0);
        const Vec3 up(0, 0, kParapetHeight);
        addWall(b, a, b.z + up.z, a.z + up.z);
        addWall(foot(a + out), foot(b + out), a.z + up.z, b.z + up.z);
        addQuad(level_, Surface::Structure, {a + up, a + out + up, b + out + up, b + up});
        addQuad(level_, Surface::Structure, {foot(a), foot(b), foot(b + out), foot(a + out)});
        addUpright(level_, Surface::Structure, foot(a), foot(a + out), a.z + up.z, a.z + up.z);
        addUpright(level_, Surface::Structure, foot(b + out), foot(b), b.z + up.z, b.z + up.z);
    }

    void addUnderside(const Region& outline, double above) {
        for (const auto& [a, b, c] : triangulate(outline)) {
            level_.triangles.push_back(
                {{paving_.lift(c, above), paving_.lift(b, above), paving_.lift(a, above)},
                 -1,
                 Surface::Structure});
        }
    }

    /// Under the middle of a level or long piece, unless that is on another road.
    void addPier() {
        const std::vector<Vec3>& spine = paving_.spines.front();
        const Vec2 middle = Vec2(spine[(spine.size() - 1) / 2] + spine[spine.size() / 2]) / 2.0;
        const Vec2 along = unitOr(Vec2(spine.back() - spine.front())) * (kPierWidth / 2);
        const Outline foot{middle - along - leftOf(along), middle + along - leftOf(along),
                           middle + along + leftOf(along), middle - along + leftOf(along)};
        const bool inTheWay = std::ranges::any_of(neighbours_, [&](const Paving* other) {
            return other->lowest < paving_.lowest - kSameDeck && !isTunnel(*other) &&
                   std::ranges::any_of(
                       foot, [&](Vec2 corner) { return contains(other->whole, corner + (corner - middle)); });
        });
        if (!inTheWay && glm::distance(spine.front(), spine.back()) > 10 * kPierWidth) {
            const double top = paving_.heightAt(middle) - kDeckThickness / 2;
            forEdges({{foot}}, [&](Vec2 from, Vec2 to) { addWall({from, 0}, {to, 0}, top, top); });
        }
    }

    Level& level_;
    const Paving& paving_;
    std::vector<const Paving*> neighbours_;
};

}  // namespace

bool isCutting(const Paving& paving) {
    return paving.lowest < -kOnGround / 10 && !isTunnel(paving);
}

void addStructure(Level& level, const Paving& paving, const PavingIndex& index) {
    if (!paving.atMapEdge && (paving.highest > kOnGround || paving.lowest < -kOnGround)) {
        StructureBuilder(level, paving, index).build();
    }
}

}  // namespace backlot
