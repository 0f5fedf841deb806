#pragma once

#include "core/base/maths.h"

#include <array>

namespace backlot::ui {

/// Where the viewport looks from. Pixels count right and down from the viewport's top left corner.
struct Camera {
    Vec3 target{0};         ///< The point in the middle of the view.
    double distance = 400;  ///< m from the target; top-down, it gives the scale that perspective would.
    double heading = 90;    ///< Degrees anticlockwise from east that it looks towards, in perspective.
    double pitch = 42;      ///< Degrees below the horizon, in perspective.
    bool perspective = false;
    Vec2 size{1, 1};  ///< Pixels.

    bool operator==(const Camera&) const = default;

    /// At the target.
    double metresPerPixel() const;
    /// Where a pixel's ray meets the level of the target. Near and above the horizon it stops short.
    Vec3 groundAt(Vec2 pixel) const;

    /// The ground between the corners of the view.
    Bounds groundInView() const;

    /// Multiplies the distance, while the ground under `pixel` stays there.
    void zoomAt(Vec2 pixel, double factor);
    /// Drags the ground from under one pixel to under another.
    void pan(Vec2 from, Vec2 to);
    /// Circles the target by a drag of so many pixels. From top-down, it tilts into perspective.
    void orbit(Vec2 drag);
    /// Like orbit, but the eye stays where it is.
    void look(Vec2 drag);
    /// Moves by metres to the right, ahead and up. Top-down, ahead is north.
    void fly(Vec3 move);
    void frame(const Bounds& bounds, double height = 0);
};

struct ScreenPoint {
    float x = 0;
    float y = 0;
    float depth = 0;  ///< As OpenGL stores it: 0 at the near plane, 1 at the far.
    float scale = 0;  ///< Pixels per metre there; zero if it is out of the depth range.

    bool valid() const { return scale > 0; }
};

/// A camera made ready to project many points.
struct Projector {
    /// `pixelRatio` is device pixels per pixel of the camera.
    explicit Projector(const Camera& camera, double pixelRatio = 1);

    /// The depth is that of a point slightly nearer, so that what lies on a surface is not hidden by it.
    ScreenPoint project(Vec3 point) const {
        const Vec3 offset = point - eye;
        const double range = glm::dot(offset, ahead);
        if (range <= nearPlane || range >= farPlane) {
            return {};
        }
        const double scale = perspective ? focal / range : focal;
        const double nearer = perspective ? range * 0.995 - 0.4 : range - 0.6;
        const double depth =
            perspective ? depthGain * (1 - nearPlane / std::max(nearer, nearPlane)) : nearer / farPlane;
        return {static_cast<float>(size.x / 2 + glm::dot(offset, right) * scale),
                static_cast<float>(size.y / 2 - glm::dot(offset, up) * scale), static_cast<float>(depth),
                static_cast<float>(scale)};
    }

    /// Whether anything within `metres` of the point may be on the screen.
    bool onScreen(const ScreenPoint& point, double metres) const {
        const double reach = metres * point.scale + 3;
        return point.valid() && point.x > -reach && point.y > -reach && point.x < size.x + reach &&
               point.y < size.y + reach;
    }

    /// Whether any of a box may be on the screen.
    bool sees(const Bounds& plan, double low, double high) const;
    /// The largest scale, in pixels per metre, that anything in the rectangle has at ground level.
    double largestScaleIn(const Bounds& plan) const;
    /// The unit vector from a point to the viewer.
    Vec3 towardsEye(Vec3 point) const { return perspective ? glm::normalize(eye - point) : -ahead; }

    /// For OpenGL, by columns: takes offsets from `origin` to clip space, shifted by `jitter` pixels.
    /// It draws upside down, so that rows are read back from the top.
    std::array<float, 16> matrix(Vec3 origin, Vec2 jitter) const;

    bool perspective;
    Vec2 size;  ///< Device pixels.
    Vec3 eye{0};
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    Vec3 ahead{0, 0, -1};
    double focal = 1;  ///< Pixels per metre: everywhere if top-down, else at one metre.
    double nearPlane = 0;
    double farPlane = 0;
    double depthGain = 1;
};

/// The largest of 1, 2 or 5 times a power of ten that is no more than `limit`.
double roundStepBelow(double limit);

}  // namespace backlot::ui
