#pragma once

#include "widgets/geometry/camera.h"
#include "widgets/geometry/colours.h"

#include <span>

namespace backlot::ui {

/// Draws small anti-aliased shapes over the rendered level, hidden by whatever in it is nearer. Software
/// OpenGL spends a microsecond on each primitive and cannot multisample in time; this does neither.
class Canvas {
public:
    static constexpr std::size_t kMostCorners = 12;

    /// `depths` has 24 bits of depth above 8 that are ignored, for each pixel.
    Canvas(std::span<Colour> pixels, std::span<const std::uint32_t> depths, int width)
        : pixels_(pixels), depths_(depths), width_(width), height_(static_cast<int>(pixels.size()) / width) {}

    /// Spreads a dot of about a pixel over the four pixels round it. `weight` is its area in pixels.
    void splat(const ScreenPoint& at, float weight, Colour colour);
    void disc(const ScreenPoint& centre, float radius, Colour colour);
    /// A convex polygon, in either order. It is left out if a corner is not valid. Faces of one solid
    /// should `grow` by a fraction of a pixel, or the background shows through their seams.
    void polygon(std::span<const ScreenPoint> corners, Colour colour, float grow = 0);
    void line(const ScreenPoint& from, const ScreenPoint& to, float width, Colour colour);

    /// Whether something in the level is nearer than a point, or than the nearest one on the canvas.
    bool hides(const ScreenPoint& at) const {
        const auto column = static_cast<std::size_t>(std::clamp(at.x, 0.0F, static_cast<float>(width_ - 1)));
        const auto row = static_cast<std::size_t>(std::clamp(at.y, 0.0F, static_cast<float>(height_ - 1)));
        return !shows(row * width_ + column, at.depth);
    }

private:
    bool shows(std::size_t pixel, float depth) const {
        return depth * 0x1p24F <= static_cast<float>(static_cast<std::int32_t>(depths_[pixel] >> 8));
    }

    void blend(std::size_t pixel, float depth, Colour colour, float coverage) {
        if (shows(pixel, depth)) {
            const auto alpha = static_cast<float>(static_cast<std::int32_t>(colour >> 24) + 1);
            pixels_[pixel] = mixed(pixels_[pixel], colour, static_cast<std::int32_t>(coverage * alpha));
        }
    }

    std::span<Colour> pixels_;
    std::span<const std::uint32_t> depths_;
    int width_;
    int height_;
};

}  // namespace backlot::ui
