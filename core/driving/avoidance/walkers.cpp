#include "core/driving/avoidance/outlook.h"

namespace backlot {
namespace {

/// Looks along its way in straight pieces, each twice as long as the last.
std::optional<Sighting> nearestWalker(const DriveContext& ctx, Vec2 point) {
    constexpr double kBerth = 0.3;  // m beside the body
    const double sight = sightOf(ctx);
    Vec3 from = ctx.vehicle.pointAhead(ctx.type.length / 2);
    const Vec3 nose = from;
    const Vec2 course = unitOr(point - Vec2(frontAxleOf(ctx.vehicle, ctx.type)));
    for (int looked = 0, piece = 4; looked < sight; looked += piece, piece *= 2) {
        const double ahead = std::min<double>(sight, looked + piece);
        const Vec3 to = ctx.route.onRoad() ? ctx.route.pointAt(ctx.map, ctx.nose() + ahead)
                                           : nose + Vec3(course * ahead, 0);
        const Vec2 along(to - from);
        if (const auto seen = ctx.around.senses.lookout(from, unitOr(along), glm::length(along),
                                                        ctx.type.width / 2 + kBerth)) {
            return Sighting{seen->who, looked + seen->distance};
        }
        from = to;
    }
    return std::nullopt;
}

}  // namespace

void keepClearOfWalkers(Avoidance& self, DriveContext& ctx, Outlook& outlook) {
    constexpr float kKept = 1.5F;                                // m ahead of it
    constexpr float kNudging = 0.4F;                             // m/s
    const float hornAfter = 3 - 2 * ctx.temperament.aggression;  // s
    const float nudgeAfter = 3 * hornAfter;
    const std::optional<Sighting> seen = nearestWalker(ctx, outlook.point);
    const bool blocks = seen && seen->distance < self.reach + kKept;
    const bool isPlayer = blocks && seen->who == ctx.around.senses.player;
    const float before = self.heldFor;
    self.heldFor = isPlayer && seen->distance < 2 * kKept && ctx.speed() < 2 * kNudging
                       ? before + ctx.sinceLastThought()
                       : 0;
    if (!blocks) {
        return;
    }
    const auto gap = static_cast<float>(seen->distance);
    ctx.thought.blockedAt = std::min(ctx.thought.blockedAt, ctx.nose() + gap);
    for (const auto& [after, reason] :
         {std::pair(hornAfter, Why::Honks), std::pair(nudgeAfter, Why::Nudges)}) {
        if (before <= after && self.heldFor > after) {
            ctx.note(EventKind::Notice, {reason, seen->who});
        }
    }
    if (self.heldFor > nudgeAfter) {
        outlook.cap.lowerTo(kNudging, {Why::Nudges, seen->who});
        return;
    }
    ctx.horn = self.heldFor > hornAfter && std::fmod(self.heldFor - hornAfter, 1.5F) < 0.8F;
    const Why reason = seen->who.kind() == EntityKind::Vehicle ? Why::BrakesForDoor : Why::BrakesForUnit;
    outlook.cap.lowerTo(ctx.driver().behind(gap - kKept, 0, ctx.tuning.headway, kKept / 2),
                        {self.heldFor > hornAfter ? Why::Honks : reason, seen->who, gap, kKept});
}

}  // namespace backlot
