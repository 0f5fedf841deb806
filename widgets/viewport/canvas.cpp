#include "widgets/viewport/canvas.h"

#include <cassert>

namespace backlot::ui {
namespace {

/// A linear function of a position on the screen.
struct Slope {
    float perX = 0;
    float perY = 0;
    float atOrigin = 0;

    float at(float x, float y) const { return perX * x + perY * y + atOrigin; }
};

struct Range {
    float low;
    float high;

    void add(float value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

/// The pixels whose centres lie in a range, of `count` in all: the first, and one past the last.
std::pair<int, int> pixelsIn(Range range, int count) {
    const auto limit = static_cast<float>(count);
    return {static_cast<int>(std::clamp(range.low + 0.5F, 0.0F, limit)),
            static_cast<int>(std::clamp(range.high + 0.5F, 0.0F, limit))};
}

/// A convex polygon, as the share of a pixel that lies inside each of its edges.
class Shape {
public:
    Shape(std::span<const ScreenPoint> corners, float grow)
        : xs{corners[0].x, corners[0].x}, ys{corners[0].y, corners[0].y} {
        // Newell's sum gives the area and the plane of depths at once.
        const auto fromFirst = [&](std::size_t i) {
            return Vec3f(corners[i].x - corners[0].x, corners[i].y - corners[0].y,
                         corners[i].depth - corners[0].depth);
        };
        Vec3f normal(0);
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal += glm::cross(fromFirst(i - 1), fromFirst(i));
        }
        if (std::abs(normal.z) < 0.05F) {
            return;
        }
        depth = {-normal.x / normal.z, -normal.y / normal.z, 0};
        depth.atOrigin = corners[0].depth - depth.at(corners[0].x, corners[0].y);
        const ScreenPoint* previous = &corners.back();
        for (const ScreenPoint& corner : corners) {
            addEdge(*previous, corner, normal.z > 0 ? 1 : -1, grow);
            previous = &corner;
        }
        xs = {xs.low - 0.5F - grow, xs.high + 0.5F + grow};
        ys = {ys.low - 0.5F - grow, ys.high + 0.5F + grow};
    }

    bool empty() const { return count_ < 3; }

    /// The part of a row in which every edge covers at least `share` of a pixel.
    Range across(float y, float share) const {
        Range range = xs;
        for (std::size_t i = 0; i < count_; ++i) {
            const float crossing = (share - edges_[i].at(0, y)) * xPerShare_[i];
            if (xPerShare_[i] > 0) {
                range.low = std::max(range.low, crossing);
            } else {
                range.high = std::min(range.high, crossing);
            }
        }
        return range;
    }

    float coverage(float x, float y) const {
        float covered = 1;
        for (std::size_t i = 0; i < count_; ++i) {
            covered *= std::min(std::max(edges_[i].at(x, y), 0.0F), 1.0F);
        }
        return covered;
    }

    Range xs;
    Range ys;
    Slope depth;

private:
    void addEdge(const ScreenPoint& from, const ScreenPoint& to, float winding, float grow) {
        xs.add(to.x);
        ys.add(to.y);
        const Vec2f along(to.x - from.x, to.y - from.y);
        const float length = glm::length(along);
        if (length > 1e-3F) {
            const Vec2f inward = leftOf(along) * (winding / length);
            xPerShare_[count_] = std::abs(inward.x) > 1e-6F ? 1 / inward.x : 1e6F;
            edges_[count_++] = {inward.x, inward.y, 0.5F + grow - inward.x * to.x - inward.y * to.y};
        }
    }

    std::array<Slope, Canvas::kMostCorners> edges_;
    std::array<float, Canvas::kMostCorners> xPerShare_{};
    std::size_t count_ = 0;
};

}  // namespace

void Canvas::splat(const ScreenPoint& at, float weight, Colour colour) {
    const float x = at.x - 0.5F;
    const float y = at.y - 0.5F;
    if (x < 0 || y < 0 || x >= static_cast<float>(width_ - 1) || y >= static_cast<float>(height_ - 1)) {
        return;
    }
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const float right = x - static_cast<float>(column);
    const float lower = (y - static_cast<float>(row)) * weight;
    const float upper = weight - lower;
    const std::size_t pixel = static_cast<std::size_t>(row) * width_ + column;
    blend(pixel, at.depth, colour, std::min(upper * (1 - right), 1.0F));
    blend(pixel + 1, at.depth, colour, std::min(upper * right, 1.0F));
    blend(pixel + width_, at.depth, colour, std::min(lower * (1 - right), 1.0F));
    blend(pixel + width_ + 1, at.depth, colour, std::min(lower * right, 1.0F));
}

void Canvas::disc(const ScreenPoint& centre, float radius, Colour colour) {
    const float outer = radius + 0.5F;
    // Falls from 1 to 0 over the pixel at the rim, and needs no square root.
    const float falloff = 1 / (2 * std::max(radius, 0.5F));
    const auto [left, right] = pixelsIn({centre.x - outer, centre.x + outer}, width_);
    const auto [top, bottom] = pixelsIn({centre.y - outer, centre.y + outer}, height_);
    for (int y = top; y < bottom; ++y) {
        const float room = square(outer) - square(static_cast<float>(y) + 0.5F - centre.y);
        for (int x = left; x < right; ++x) {
            const float coverage = (room - square(static_cast<float>(x) + 0.5F - centre.x)) * falloff;
            if (coverage > 0) {
                blend(static_cast<std::size_t>(y) * width_ + x, centre.depth, colour,
                      std::min(coverage, 1.0F));
            }
        }
    }
}

void Canvas::polygon(std::span<const ScreenPoint> corners, Colour colour, float grow) {
    assert(corners.size() >= 3 && corners.size() <= kMostCorners);
    if (!std::ranges::all_of(corners, &ScreenPoint::valid)) {
        return;
    }
    const Shape shape(corners, grow);
    if (shape.empty()) {
        return;
    }
    const auto [top, bottom] = pixelsIn(shape.ys, height_);
    for (int row = top; row < bottom; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        const Range inside = shape.across(y, 1);
        const auto [left, right] = pixelsIn(shape.across(y, 0), width_);
        for (int column = left; column < right; ++column) {
            const float x = static_cast<float>(column) + 0.5F;
            const float coverage = x >= inside.low && x <= inside.high ? 1 : shape.coverage(x, y);
            blend(static_cast<std::size_t>(row) * width_ + column, shape.depth.at(x, y), colour, coverage);
        }
    }
}

void Canvas::line(const ScreenPoint& from, const ScreenPoint& to, float width, Colour colour) {
    const Vec2f side(leftOf(unitOr({to.x - from.x, to.y - from.y})) * (width / 2.0));
    const auto beside = [&](ScreenPoint point, float sign) {
        point.x += side.x * sign;
        point.y += side.y * sign;
        return point;
    };
    polygon(std::array{beside(from, 1), beside(from, -1), beside(to, -1), beside(to, 1)}, colour);
}

}  // namespace backlot::ui
