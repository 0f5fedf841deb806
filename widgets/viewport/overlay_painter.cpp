#include "widgets/viewport/overlay_painter.h"

#include "widgets/viewport/placement.h"

namespace backlot::ui {
namespace {

// Pixels per metre from which wheels are told apart, and from which their springs are drawn.
constexpr float kWheelScale = 2.5F;
constexpr float kSpringScale = 9;
constexpr float kSpringPixelsPerMetre = 50;
constexpr double kNormalPixels = 36;

ScreenPoint shifted(ScreenPoint point, Vec2f by) {
    point.x += by.x;
    point.y += by.y;
    return point;
}

}  // namespace

std::vector<Ring> ringsOf(const LodState& lod) {
    if (lod.choice != TierChoice::Auto) {
        return {};
    }
    return {{Tier::Real, lod.tuning.realWithin}, {Tier::Dummy, lod.tuning.dummyWithin}};
}

ScreenPoint OverlayPainter::onTop(Vec3 point) const {
    ScreenPoint projected = view_.project(point);
    projected.depth = 0;
    return projected;
}

void OverlayPainter::line(Vec3 from, Vec3 to, float width, Colour colour) {
    canvas_.line(onTop(from), onTop(to), width * pixel_, colour);
}

void OverlayPainter::stamp(const ScreenPoint& at, Symbol symbol, float radius) {
    const std::span<const Vec2f> outline = outlineOf(symbol.glyph);
    std::array<ScreenPoint, Canvas::kMostCorners> corners;
    for (const auto& [size, colour] : {std::pair(radius + 1.4F, colours::kInk), {radius, symbol.colour}}) {
        if (symbol.glyph == Glyph::Disc) {
            canvas_.disc(at, size * pixel_, colour);
            continue;
        }
        for (std::size_t i = 0; i < outline.size(); ++i) {
            corners[i] = shifted(at, outline[i] * (size * pixel_));
        }
        canvas_.polygon(std::span(corners).first(outline.size()), colour);
    }
}

void OverlayPainter::circle(Vec3 centre, double radius, Colour colour, bool dashed) {
    constexpr double kDashPixels = 7;
    const double pixels = 2 * kPi * radius * std::max(view_.project(centre).scale, 0.1F) / pixel_;
    const int pieces = 2 * static_cast<int>(std::clamp(pixels / kDashPixels / 2, 16.0, 600.0));
    const auto at = [&](int piece) { return centre + Vec3(directionOf(360.0 * piece / pieces) * radius, 0); };
    for (int piece = 0; piece < pieces; piece += dashed ? 2 : 1) {
        if (view_.onScreen(view_.project(at(piece)), 2 * kPi * radius / pieces)) {
            line(at(piece), at(piece + 1), dashed ? 1.2F : 2, colour);
        }
    }
}

void OverlayPainter::rings(Vec3 focus) {
    for (const Ring& ring : ringsOf(world_.lod)) {
        const Colour colour = symbolFor(ring.tier).colour;
        circle(focus, ring.radius, colour, false);
        circle(focus, ring.radius + world_.lod.tuning.hysteresis, withAlpha(colour, 0xB0), true);
    }
}

void OverlayPainter::tierBadges(std::span<const VehicleType> types) {
    for (const Vehicle& vehicle : world_.vehicles) {
        const ScreenPoint roof = onTop(vehicle.position + Vec3(0, 0, types[vehicle.type].height));
        if (vehicle.id && view_.onScreen(roof, 1)) {
            stamp(roof, symbolFor(vehicle.tier), std::clamp(0.5F * roof.scale / pixel_, 2.8F, 6.0F));
        }
    }
}

void OverlayPainter::box(const Body& body) {
    const Placement centre = centreOf(body);
    const Colour colour = body.towedBy ? colours::kTrailerShape : colours::kShape;
    // Bits 0, 1 and 2 of a corner choose the front, the left and the top.
    const auto corner = [&](unsigned bits) {
        return centre.point((Vec3(bits & 1, bits >> 1 & 1, bits >> 2 & 1) - 0.5) * Vec3(body.hull.size));
    };
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((from & axis) == 0) {
                line(corner(from), corner(from | axis), 1.4F, colour);
            }
        }
    }
    line(corner(0b001), corner(0b111), 1, colour);
    line(corner(0b011), corner(0b101), 1, colour);
}

void OverlayPainter::shapes() {
    for (const Body* body : bodiesIn(world_)) {
        if (view_.onScreen(view_.project(body->position), body->hull.size.x)) {
            box(*body);
        }
    }
}

void OverlayPainter::contacts() {
    for (const Contact& contact : world_.physics.contacts) {
        const ScreenPoint at = onTop(contact.point);
        if (view_.onScreen(at, 1)) {
            const Vec3 tip = contact.point + Vec3(contact.normal) * (kNormalPixels * pixel_ / at.scale);
            line(contact.point, tip, 4.5F, colours::kInk);
            line(contact.point, tip, 2, symbolFor(contact).colour);
            stamp(at, symbolFor(contact), 4.5F);
        }
    }
}

void OverlayPainter::doorApproaches(std::span<const VehicleType> types, EntityId selected) {
    for (const Ped& ped : world_.people.peds) {
        Vec3 from = ped.position;
        for (const Vec2 corner : std::span(ped.path.points).first(ped.path.count)) {
            line(from, {corner, from.z}, 2, symbolFor(ped.path.kind).colour);
            from = {corner, from.z};
        }
        const Vehicle* vehicle =
            ped.intent.inFlight() || ped.id == selected ? world_.findVehicle(ped.doorsOf) : nullptr;
        if (!vehicle) {
            continue;
        }
        const VehicleType& type = types[vehicle->type];
        for (const DoorPlan& plan : type.layout.doors) {
            const ScreenPoint at =
                onTop({vehicle->footprint(type).toWorld(plan.entryPoint()), vehicle->position.z});
            if (const DoorVerdict& verdict = ped.doors[indexOf(plan.place)]; verdict.because && at.valid()) {
                stamp(at, symbolFor(verdict), 4.5F);
            }
        }
    }
}

void OverlayPainter::spring(ScreenPoint foot, float length) {
    const auto at = [&](float right, float metres) {
        return shifted(foot, Vec2f(right, -metres * kSpringPixelsPerMetre) * pixel_);
    };
    canvas_.line(at(0, -0.02F), at(0, length + 0.02F), 5 * pixel_, colours::kInk);
    canvas_.line(at(0, 0), at(0, length), 3 * pixel_, colours::kFocus);
    canvas_.line(at(-4, kSpringAtRest), at(4, kSpringAtRest), 1.5F * pixel_, colours::kSelection);
}

void OverlayPainter::wheels(EntityId selected) {
    for (const Body* body : bodiesIn(world_)) {
        const ScreenPoint centre = view_.project(body->position);
        const float scale = centre.scale / pixel_;
        if (!view_.onScreen(centre, body->hull.size.x) || scale < kWheelScale) {
            continue;
        }
        const bool sprung =
            scale >= kSpringScale && (body->id == selected || (body->towedBy && body->towedBy == selected));
        for (std::size_t index = firstWheelOf(*body); index < body->wheels.size(); ++index) {
            const Wheel& wheel = body->wheels[index];
            const Vec3 place(index < 2 ? body->hull.frontAxle : body->hull.rearAxle,
                             body->hull.size.y * (index % 2 == 0 ? 0.5F : -0.5F),
                             kSpringAtRest - wheel.suspension);
            const ScreenPoint at = onTop(footingOf(*body).point(place));
            if (!at.valid()) {
                continue;
            }
            stamp(at, symbolFor(wheel), std::clamp(0.25F * scale, 2.0F, 4.0F));
            if (sprung) {
                spring(shifted(at, Vec2f(at.x < centre.x ? -11 : 11, 7) * pixel_), wheel.suspension);
            }
        }
    }
}

}  // namespace backlot::ui
