#pragma once

#include "core/world/world.h"
#include "widgets/geometry/colours.h"
#include "widgets/viewport/overlay.h"

// What the overlays' symbols are and mean. The painter and the legends both take them from here.

namespace backlot::ui {

enum class Glyph : std::uint8_t { Disc, Square, Triangle, Diamond, Dash, Post };

/// A convex outline of about unit radius, with y downwards.
std::span<const Vec2f> outlineOf(Glyph glyph);

struct Symbol {
    Glyph glyph;
    Colour colour;

    bool operator==(const Symbol&) const = default;
};

Symbol symbolFor(Tier tier);
Symbol symbolFor(const Wheel& wheel);
Symbol symbolFor(const Contact& contact);
Symbol symbolFor(const DoorVerdict& verdict);
Symbol symbolFor(WayKind way);

/// A trailer has only the rear pair.
inline std::size_t firstWheelOf(const Body& body) {
    return body.towedBy ? 2 : 0;
}

/// Each real vehicle's, and its trailer's.
std::vector<const Body*> bodiesIn(const World& world);

struct Legend {
    struct Key {
        Glyph glyph;
        Colour colour;
        std::string text;
        std::string value = {};
    };

    std::string title;
    std::vector<Key> keys;
    std::string note;
};

Legend legendOf(Overlay overlay, const World& world);

}  // namespace backlot::ui
