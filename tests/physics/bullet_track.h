#pragma once

#include "core/base/frame.h"
#include "core/physics/bullet/bullet_physics.h"
#include "core/scene/built_in_types.h"

// A place to try bodies in, for tests and for the benchmark.

namespace backlot::test {

using Triangles = std::vector<LevelTriangle>;

inline const std::vector<VehicleType>& allTypes() {
    static const std::vector<VehicleType> types = builtInVehicleTypes();
    return types;
}

inline const VehicleType& typeNamed(std::string_view name) {
    return *std::ranges::find(allTypes(), name, &VehicleType::name);
}

inline std::vector<std::string> drivenTypeNames() {
    std::vector<std::string> names;
    for (const VehicleType& type : allTypes()) {
        if (!type.towed && type.hasWheels()) {
            names.push_back(type.name);
        }
    }
    return names;
}

inline EntityId idOf(std::size_t serial) {
    return {EntityKind::Vehicle, 0, static_cast<std::uint32_t>(serial)};
}

inline Triangles levelOf(const AuthoredMap& map) {
    const Workers workers(1);
    return buildLevel(compileMap(map, workers).value(), workers).triangles;
}

/// Ground, a road with kerbs along y = 30, and a building from x = 80 to 90; all moved by `offset`.
inline Triangles yard(Vec2 offset = Vec2(0)) {
    AuthoredMap map{.ground = Bounds{Vec2(-300), Vec2(300)}};
    map.nodes = {{"w", {-60, 30, 0}}, {"e", {60, 30, 0}}};
    map.roads = {{"road", "w", "e"}};
    map.buildings = {{"wall", {{80, -50}, {90, -50}, {90, 50}, {80, 50}}}};
    Triangles level = levelOf(map);
    for (LevelTriangle& triangle : level) {
        for (Vec3& corner : triangle.corners) {
            corner += Vec3(offset, 0);
        }
    }
    return level;
}

/// A strip 400 m wide whose heights are given at rising values of x, with no easing between them.
inline Triangles profile(const std::vector<Vec2>& heights) {
    Triangles level;
    for (std::size_t i = 0; i + 1 < heights.size(); ++i) {
        const auto corner = [&](std::size_t at, double y) { return Vec3(heights[at].x, y, heights[at].y); };
        level.push_back({{corner(i, -200), corner(i + 1, -200), corner(i + 1, 200)}});
        level.push_back({{corner(i, -200), corner(i + 1, 200), corner(i, 200)}});
    }
    return level;
}

/// It rises by 10% to the east, through the origin.
inline Triangles hillside() {
    return profile({{-200, -20}, {200, 20}});
}

/// Adds a vehicle, and its trailer as it would trail in a steady turn. Returns the vehicle's index.
inline std::size_t addVehicle(std::vector<Body>& bodies, const VehicleType& type, const Stance& stance) {
    const std::size_t index = bodies.size();
    const Body lead = bodies.emplace_back(bodyOf(idOf(index), type, stance));
    if (type.trailer >= 0) {
        const VehicleType& towed = allTypes()[type.trailer];
        const Vec2f pin = stance.velocity + leftOf(stance.forward) * (stance.yawRate * lead.hull.towPoint);
        Stance behind = stance;
        if (stance.yawRate != 0) {
            const float sine = stance.yawRate * static_cast<float>(towed.wheelbase) / glm::length(pin);
            behind.forward = glm::normalize(pin * std::sqrt(1 - square(sine)) - leftOf(pin) * sine);
        }
        behind.velocity =
            pin - leftOf(behind.forward) * static_cast<float>(stance.yawRate * towed.axleAhead());
        Body trailer = bodyOf(idOf(index + 1), towed, behind);
        trailer.position += lead.axes[0] * lead.hull.towPoint - trailer.axes[0] * trailer.hull.coupling;
        trailer.towedBy = lead.id;
        bodies.push_back(trailer);
    }
    return index;
}

inline Stance moving(Vec2 at, double headingDegrees, float speed) {
    const Vec2f forward(directionOf(headingDegrees));
    return {.position = {at, 0}, .forward = forward, .velocity = forward * speed};
}

inline double hitchGap(const Body& tractor, const Body& trailer) {
    const auto pin = [](const Body& body, float along) {
        return body.position + Vec3(body.axes[0] * along +
                                    body.axes[2] * (kHitchHeight - kGroundClearance - body.hull.size.z / 2));
    };
    return glm::distance(pin(tractor, tractor.hull.towPoint), pin(trailer, trailer.hull.coupling));
}

/// With no level, it is an endless plane.
class Track {
public:
    explicit Track(Triangles level = {}) : level_(std::move(level)) { bodies.reserve(kMostBodies); }

    Body& add(std::string_view type, const Stance& stance, const Controls& controls = {}) {
        Body& body = bodies[addVehicle(bodies, typeNamed(type), stance)];
        body.controls = controls;
        return body;
    }

    void step() {
        std::ranges::copy(physics_.step(bodies, boxes, workers_), std::back_inserter(contacts));
        for (KinematicBox& box : boxes) {
            box.stance.position += Vec3(Vec2(box.stance.velocity) * kFrameSeconds, 0);
        }
    }

    void run(
        double seconds, const std::function<void()>& afterEachFrame = [] {}) {
        for (Frame frame = 0; frame < frameAt(seconds); ++frame) {
            step();
            afterEachFrame();
        }
    }

    std::vector<Body> bodies;
    std::vector<KinematicBox> boxes;
    std::vector<Contact> contacts;  ///< Of every frame so far.

private:
    static constexpr std::size_t kMostBodies = 64;  // Reserved, so that what `add` returns stays valid.

    Triangles level_;
    Workers workers_{1};
    BulletPhysics physics_{level_};
};

}  // namespace backlot::test
