#pragma once

#include "core/replay/unit_forces.h"
#include "core/replay/why.h"
#include "widgets/session/moment.h"
#include "widgets/viewport/hud.h"

namespace backlot::ui {

inline constexpr Colour kGhostColour = 0xFFFF7AE0;
inline constexpr Colour kChainColour = 0xFFFFE45C;
/// In the order of UnitTerm.
inline constexpr std::array<Colour, 9> kForceColours{0xFF2EE6B8, 0xFFFF6B5A, 0xFFFFA23A,
                                                     0xFFFFFFFF, 0xFFFF7AE0, 0xFF62B8F0,
                                                     0xFF9A86FF, 0xFFF5F06A, 0xFF7FA850};
static_assert(kForceColours.size() == static_cast<std::size_t>(UnitTerm::Cohesion) + 1);

/// Draws the debugger's answers over the view, each with its legend.
class DebugPainter {
public:
    DebugPainter(QPainter& painter, Hud& hud, const Camera& camera, const Moment& moment)
        : painter_(painter), hud_(hud), view_(camera), moment_(moment) {}

    /// Of the selection, and of those who are elsewhere in the other run.
    void ghosts(EntityId selected);
    void chain(const WhyChain& chain);
    void forces(EntityId unit, std::span<const UnitForce> forces);

private:
    void outline(const Pose& pose);
    int unitGhosts(const Ghost& ghost);
    void arrow(QPointF from, QPointF to, Colour colour);
    std::optional<QPointF> pixelOf(Vec3 point) const;

    QPainter& painter_;
    Hud& hud_;
    Projector view_;
    const Moment& moment_;
};

}  // namespace backlot::ui
