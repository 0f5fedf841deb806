#include "widgets/debugger/debug_painter.h"

#include "widgets/theme/parts.h"

namespace backlot::ui {
namespace {

/// m from which a ghost is told from its twin.
constexpr double kApart = 0.1;

}  // namespace

std::optional<QPointF> DebugPainter::pixelOf(Vec3 point) const {
    const ScreenPoint at = view_.project(point);
    return at.valid() ? std::optional(QPointF(at.x, at.y)) : std::nullopt;
}

void DebugPainter::outline(const Pose& pose) {
    const ScreenPoint centre = view_.project(pose.position);
    if (!view_.onScreen(centre, pose.length)) {
        return;
    }
    const double radius = centre.scale * pose.length / 2;
    if (pose.id.kind() == EntityKind::Ped || radius < 3) {
        painter_.drawEllipse(QPointF(centre.x, centre.y), std::max(radius, 2.0), std::max(radius, 2.0));
        return;
    }
    const Footprint footprint{pose.position, pose.forward, pose.length / 2, pose.width / 2};
    const double half = footprint.halfLength;
    const double side = footprint.halfWidth;
    QPolygonF corners;
    // Its nose is pointed, to show the way that it faces.
    for (const Vec2 corner : {Vec2(-half, side), Vec2(half - 0.5, side), Vec2(half, 0),
                              Vec2(half - 0.5, -side), Vec2(-half, -side)}) {
        corners
            << pixelOf({footprint.toWorld(corner), pose.position.z}).value_or(QPointF(centre.x, centre.y));
    }
    painter_.drawPolygon(corners);
}

int DebugPainter::unitGhosts(const Ghost& ghost) {
    const CrowdState& own = moment_.world->crowd;
    const CrowdState& theirs = ghost.world->crowd;
    std::vector<std::vector<Vec3>> places(own.crowds.size());
    for (std::size_t row = 0; row < own.size(); ++row) {
        std::vector<Vec3>& crowd = places[own.crowd[row]];
        crowd.resize(std::max<std::size_t>(crowd.size(), own.serial[row] + 1), Vec3(kInfinity));
        crowd[own.serial[row]] = own.positionAt(row);
    }
    QPolygonF dots;
    int count = 0;
    for (std::size_t row = 0; row < theirs.size(); ++row) {
        const bool hasTwin =
            theirs.crowd[row] < places.size() && theirs.serial[row] < places[theirs.crowd[row]].size();
        if (!hasTwin || glm::distance(places[theirs.crowd[row]][theirs.serial[row]], theirs.positionAt(row)) >
                            theirs.radiusAt(row)) {
            ++count;
            if (const ScreenPoint at = view_.project(theirs.positionAt(row)); view_.onScreen(at, 0)) {
                dots << QPointF(at.x, at.y);
            }
        }
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.drawPoints(dots);
    return count;
}

void DebugPainter::ghosts(EntityId selected) {
    if (!moment_.ghost) {
        return;
    }
    const Ghost& ghost = *moment_.ghost;
    int count = 0;
    painter_.save();
    if (ghost.world) {
        std::map<EntityId, Vec3> own;
        for (const Pose& pose : actorsIn(*moment_.assets, *moment_.world)) {
            own[pose.id] = pose.position;
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(QPen(QColor(kGhostColour), 1.5));
        painter_.setBrush(QColor::fromRgba(withAlpha(kGhostColour, 0x48)));
        const Assets& assets = *ghost.run.assets;
        for (const Pose& pose : actorsIn(assets, *ghost.world)) {
            const auto twin =
                own.find(&assets == moment_.assets.get()
                             ? pose.id
                             : moment_.assets->idOf(assets.nameOf(pose.id)).value_or(EntityId()));
            const bool apart = twin == own.end() || glm::distance(twin->second, pose.position) > kApart;
            count += apart ? 1 : 0;
            if (apart || twin->first == selected) {
                outline(pose);
            }
        }
        count += unitGhosts(ghost);
    }
    painter_.restore();
    hud_.legend({"Ghost of " + ghost.name,
                 {{Glyph::Square, kGhostColour, "In another place", std::to_string(count)}},
                 ghost.world ? "" : "It has no such frame"});
}

void DebugPainter::arrow(QPointF from, QPointF to, Colour colour) {
    const Vec2 way(to.x() - from.x(), to.y() - from.y());
    const double head = std::min(glm::length(way) / 2, 9.0);
    const Vec2 back = unitOr(way) * -head;
    const Vec2 side = leftOf(back) * 0.5;
    const QPointF neck = to + QPointF(back.x, back.y);
    const QPolygonF point(QList<QPointF>{to, neck + QPointF(side.x, side.y), neck - QPointF(side.x, side.y)});
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing);
    for (const auto& [width, ink] : {std::pair(4.5, colours::kInk), {2.0, colour}}) {
        painter_.setPen(QPen(QColor(ink), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.setBrush(QColor(ink));
        painter_.drawLine(from, neck);
        painter_.drawPolygon(point);
    }
    painter_.restore();
}

void DebugPainter::chain(const WhyChain& chain) {
    std::vector<std::pair<std::size_t, Vec3>> stops;
    for (std::size_t i = 0; i < chain.links.size(); ++i) {
        const std::optional<Pose> pose = poseOf(*moment_.assets, *moment_.world, chain.links[i].entity);
        if (pose && (i == 0 || chain.links[i].entity != chain.links[i - 1].entity)) {
            stops.emplace_back(i, pose->position);
        }
    }
    if (stops.size() < 2) {
        return;
    }
    const auto link = [&](Vec3 from, Vec3 to) {
        const std::optional<QPointF> a = pixelOf(from);
        const std::optional<QPointF> b = pixelOf(to);
        if (a && b) {
            arrow(*a, *b, kChainColour);
        }
    };
    for (std::size_t i = 1; i < stops.size(); ++i) {
        link(stops[i - 1].second, stops[i].second);
    }
    if (const auto again = std::ranges::find(stops, chain.cycleFrom, &std::pair<std::size_t, Vec3>::first);
        again != stops.end()) {
        link(stops.back().second, again->second);
    }
    const std::string& last = moment_.assets->nameOf(chain.links.back().entity);
    hud_.label(stops.back().second, qt((chain.cycleFrom ? "Cycle: " : "Root cause: ") + last), kChainColour,
               22);
    hud_.legend(
        {"Why", {{Glyph::Dash, kChainColour, "To each one's cause", std::to_string(stops.size() - 1)}}});
}

void DebugPainter::forces(EntityId unit, std::span<const UnitForce> forces) {
    constexpr double kPixelsForEachMetreASecond = 26;
    const std::optional<Pose> pose =
        forces.empty() ? std::nullopt : poseOf(*moment_.assets, *moment_.world, unit);
    const ScreenPoint at = pose ? view_.project(pose->position) : ScreenPoint();
    if (!pose || !at.valid()) {
        return;
    }
    Legend legend{"Forces on " + moment_.assets->nameOf(unit)};
    for (const UnitForce& force : forces) {
        const Colour colour = kForceColours.at(static_cast<std::size_t>(force.term));
        const double size = glm::length(force.velocity);
        const auto tip =
            pixelOf(pose->position + Vec3(force.velocity * (kPixelsForEachMetreASecond / at.scale), 0));
        if (tip && size * kPixelsForEachMetreASecond > 2) {
            arrow({at.x, at.y}, *tip, colour);
        }
        // Idle terms keep their rows, so that the others stay in place while the run plays.
        const bool acts = size >= 0.05;
        legend.keys.push_back({acts ? Glyph::Square : Glyph::Dash, colour, toLabel(keyOf(force.term)),
                               acts ? formatNumber(size, Unit::MetresPerSecond, 1) : "–"});
    }
    hud_.legend(legend);
}

}  // namespace backlot::ui
