#pragma once

#include "core/base/maths.h"

#include <cstdint>
#include <iterator>

namespace backlot::ui {

/// 0xAARRGGBB, not premultiplied.
using Colour = std::uint32_t;

/// `share` is from 0 to 256. The result is opaque.
constexpr Colour mixed(Colour from, Colour to, std::uint32_t share) {
    const std::uint32_t redBlue = (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
    const std::uint32_t green = (from & 0xFF00) * (256 - share) + (to & 0xFF00) * share;
    return 0xFF000000 | (redBlue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

constexpr Colour withAlpha(Colour colour, std::uint32_t alpha) {
    return (colour & 0xFFFFFF) | alpha << 24;
}

/// `light` is from 0, black, to 1, unchanged.
constexpr Colour shaded(Colour colour, double light) {
    return mixed(0, colour, static_cast<std::uint32_t>(std::clamp(light, 0.0, 1.0) * 256));
}

/// Towards the sun, which stands in the south-west.
inline constexpr Vec3 kSun{-0.45, -0.35, 0.82};

/// How brightly a face is lit, from 0 to 1.
inline double lightOn(Vec3 normal) {
    return 0.72 + 0.34 * glm::dot(normal, kSun);
}

/// The colours of the world. They are the same in both themes, so that screenshots compare. Hues that
/// carry meaning differ in lightness too, and each has a shape of its own.
namespace colours {

inline constexpr Colour kVoid = 0xFF1B2027;
inline constexpr Colour kGround = 0xFF38443F;
inline constexpr Colour kGrid = 0x12FFFFFF;
inline constexpr Colour kRoad = 0xFF23272E;
inline constexpr Colour kFarRoad = 0xFF8B929C;
inline constexpr Colour kPavement = 0xFF535961;
inline constexpr Colour kKerb = 0xFF8A9099;
inline constexpr Colour kLowBuilding = 0xFF5F6875;
inline constexpr Colour kTallBuilding = 0xFFA3ACBA;
inline constexpr Colour kFreeWall = 0xFFB4AC9E;
inline constexpr Colour kProp = 0xFFD98E4A;
inline constexpr Colour kMesh = 0xFF7F8A84;
inline constexpr Colour kRoofEdge = 0x70E4EAF2;
inline constexpr Colour kLanePaint = 0xFFB9BEC6;
inline constexpr Colour kCentrePaint = 0xFFC9AE62;
inline constexpr Colour kSelection = 0xFF5CC8FF;
inline constexpr Colour kInk = 0xFF0E1116;

inline constexpr Colour kRed = 0xFFFF4A38;
inline constexpr Colour kAmber = 0xFFFFC533;
inline constexpr Colour kGreen = 0xFF2EE6B8;

inline constexpr Colour kSirenBlue = 0xFF3D8BFF;
inline constexpr Colour kShape = 0xFFE8F06A;
inline constexpr Colour kTrailerShape = 0xFFFF9EDB;
inline constexpr Colour kFocus = 0xFFFFFFFF;

/// In the order of Tier.
inline constexpr Colour kTiers[] = {0xFFFFB347, 0xFF62B8F0, 0xFFB79CE0};

inline Colour ofCrowd(std::uint32_t index) {
    constexpr Colour kCrowds[] = {0xFFF2A33A, 0xFF62B8F0, 0xFFE08CBC, 0xFF35C79A, 0xFFF0E45A, 0xFFE8703A};
    return kCrowds[index % std::size(kCrowds)];
}

/// Team 0 is neutral.
inline Colour ofTeam(int team) {
    constexpr Colour kTeams[] = {0xFFFF6B5A, 0xFF5AB0FF, 0xFFF0E45A, 0xFF35C79A, 0xFFD9A0F0, 0xFFFFA94D};
    return team == 0 ? 0xFFC4CAD2 : kTeams[static_cast<std::size_t>(team - 1) % std::size(kTeams)];
}

/// From cool and dark at 0 to hot and bright at 1.
inline Colour ofHeat(float share) {
    constexpr Colour kStops[] = {0xFF3D6FD8, 0xFF9A5CD0, 0xFFF0566A, 0xFFFFA23A, 0xFFFFF2A0};
    const auto steps = static_cast<std::uint32_t>(std::clamp(share, 0.0F, 1.0F) * 1024);
    const std::uint32_t stop = std::min(steps / 256, 3U);
    return mixed(kStops[stop], kStops[stop + 1], steps - stop * 256);
}

/// From red at 0 to green at 1.
inline Colour ofHealth(float share) {
    const auto steps = static_cast<std::uint32_t>(std::clamp(share, 0.0F, 1.0F) * 512);
    return steps < 256 ? mixed(kRed, kAmber, steps) : mixed(kAmber, kGreen, steps - 256);
}

}  // namespace colours
}  // namespace backlot::ui
