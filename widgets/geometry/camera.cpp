#include "widgets/geometry/camera.h"

namespace backlot::ui {
namespace {

constexpr double kViewHeightPerMetre = 0.75;  // A field of view of 41°.
constexpr double kNearest = 6;
constexpr double kFurthest = 400'000;
constexpr double kLowestPitch = 6;
constexpr double kDegreesPerPixel = 0.25;
constexpr double kTopDownEyeHeight = 1000;

}  // namespace

double Camera::metresPerPixel() const {
    return distance * kViewHeightPerMetre / size.y;
}

Vec3 Camera::groundAt(Vec2 pixel) const {
    const Projector view(*this);
    const Vec3 sideways =
        (view.right * (pixel.x - size.x / 2) - view.up * (pixel.y - size.y / 2)) / view.focal;
    if (!perspective) {
        return target + sideways;
    }
    const Vec3 ray = view.ahead + sideways;
    const double height = view.eye.z - target.z;
    const double range = height / std::max(-ray.z, height / (8 * distance));
    return {Vec2(view.eye + ray * range), target.z};
}

void Camera::zoomAt(Vec2 pixel, double factor) {
    const Vec3 anchor = groundAt(pixel);
    const double wanted = std::clamp(distance * factor, kNearest, kFurthest);
    target = anchor + (target - anchor) * (wanted / distance);
    distance = wanted;
}

void Camera::pan(Vec2 from, Vec2 to) {
    target += groundAt(from) - groundAt(to);
}

Bounds Camera::groundInView() const {
    Bounds seen;
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        seen.add(Vec2(groundAt(corner * size)));
    }
    return seen;
}

void Camera::orbit(Vec2 drag) {
    if (!perspective) {
        perspective = true;
        heading = 90;
        pitch = 90;
    }
    heading -= drag.x * kDegreesPerPixel;
    pitch = std::clamp(pitch + drag.y * kDegreesPerPixel, kLowestPitch, 90.0);
}

void Camera::look(Vec2 drag) {
    orbit({0, 0});
    const Vec3 eye = Projector(*this).eye;
    orbit(drag * 0.6);
    distance = std::clamp((eye.z - target.z) / std::sin(toRadians(pitch)), kNearest, kFurthest);
    target = {Vec2(eye) + directionOf(heading) * distance * std::cos(toRadians(pitch)), target.z};
}

void Camera::fly(Vec3 move) {
    const Projector view(*this);
    if (!perspective) {
        target += Vec3(move.x, move.y, 0);
        distance = std::clamp(distance + move.z, kNearest, kFurthest);
        return;
    }
    const Vec3 eye = view.eye + view.right * move.x + view.ahead * move.y + Vec3(0, 0, move.z);
    distance = std::clamp((eye.z - target.z) / -view.ahead.z, kNearest, kFurthest);
    target = {Vec2(eye + view.ahead * distance), target.z};
}

void Camera::frame(const Bounds& bounds, double height) {
    const double tall = std::max(bounds.size().y, bounds.size().x * size.y / size.x);
    target = {bounds.centre(), height};
    distance = std::clamp(1.06 * tall / kViewHeightPerMetre, kNearest, kFurthest);
}

Projector::Projector(const Camera& camera, double pixelRatio)
    : perspective(camera.perspective), size(glm::ceil(camera.size * pixelRatio)) {
    if (!perspective) {
        eye = camera.target + Vec3(0, 0, kTopDownEyeHeight);
        focal = pixelRatio / camera.metresPerPixel();
        farPlane = 2 * kTopDownEyeHeight;
        return;
    }
    const Vec2 level = directionOf(camera.heading);
    const double pitch = toRadians(camera.pitch);
    ahead = {level * std::cos(pitch), -std::sin(pitch)};
    right = {-leftOf(level), 0};
    up = glm::cross(right, ahead);
    eye = camera.target - ahead * camera.distance;
    focal = size.y / kViewHeightPerMetre;
    nearPlane = camera.distance * 0.04;
    farPlane = camera.distance * 10 + 1200;
    depthGain = farPlane / (farPlane - nearPlane);
}

bool Projector::sees(const Bounds& plan, double low, double high) const {
    const Vec3 centre = Vec3(plan.centre(), (low + high) / 2) - eye;
    const Vec3 half = Vec3(plan.size(), high - low) / 2.0;
    const auto reaches = [&](Vec3 inward, double slack) {
        return glm::dot(centre, inward) + glm::dot(half, glm::abs(inward)) + slack >= 0;
    };
    const auto within = [&](Vec3 axis, double pixels) {
        const double halfView = pixels / 2 / focal;
        const Vec3 widening = perspective ? ahead * halfView : Vec3(0);
        const double slack = perspective ? 0 : halfView;
        return reaches(widening + axis, slack) && reaches(widening - axis, slack);
    };
    return within(right, size.x) && within(up, size.y) && reaches(-ahead, farPlane);
}

double Projector::largestScaleIn(const Bounds& plan) const {
    const Vec3 nearest(glm::clamp(Vec2(eye), plan.min, plan.max), 0);
    return perspective ? focal / std::max(glm::distance(eye, nearest), 1.0) : focal;
}

std::array<float, 16> Projector::matrix(Vec3 origin, Vec2 jitter) const {
    std::array<float, 16> columns{};
    for (int column = 0; column < 4; ++column) {
        Vec3 offset = origin - eye;
        if (column < 3) {
            offset = Vec3(0);
            offset[column] = 1;
        }
        const double one = column == 3 ? 1 : 0;
        const double range = glm::dot(offset, ahead);
        const double w = perspective ? range : one;
        const double depth = perspective ? depthGain * (range - nearPlane * one) : range / farPlane;
        columns[4 * column] = 2 * (glm::dot(offset, right) * focal + jitter.x * w) / size.x;
        columns[4 * column + 1] = 2 * (-glm::dot(offset, up) * focal + jitter.y * w) / size.y;
        columns[4 * column + 2] = 2 * depth - w;
        columns[4 * column + 3] = w;
    }
    return columns;
}

double roundStepBelow(double limit) {
    const double power = std::pow(10, std::floor(std::log10(limit)));
    for (const double multiple : {5.0, 2.0}) {
        if (power * multiple <= limit) {
            return power * multiple;
        }
    }
    return power;
}

}  // namespace backlot::ui
