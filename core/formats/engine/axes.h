#pragma once

#include "core/base/maths.h"
#include "core/base/named_enum.h"

namespace backlot {

/// Whose axes and unit an export has.
NAMED_ENUM(Engine, Backlot, Godot, Unity, Unreal)

/// Each engine's are those in which its own importer puts a glTF file, so that all exports line up there.
struct Axes {
    Vec3 east{1, 0, 0};
    Vec3 north{0, 1, 0};
    Vec3 up{0, 0, 1};
    double unitsPerMetre = 1;

    Vec3 direction(Vec3 v) const { return east * v.x + north * v.y + up * v.z; }
    Vec3 point(Vec3 p) const { return direction(p) * unitsPerMetre; }
};

/// Of glTF, and of OBJ by custom.
inline constexpr Axes kYUp{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};

constexpr Axes axesOf(Engine engine) {
    switch (engine) {
    case Engine::Godot:
        return kYUp;
    case Engine::Unity:
        return {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    case Engine::Unreal:
        return {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, 100};
    default:
        return {};
    }
}

/// An OBJ file states no axes. Unreal takes it for z up and centimetres, and mirrors it as it reads.
constexpr Axes objAxesOf(Engine engine) {
    return engine == Engine::Unreal ? Axes{.unitsPerMetre = 100} : kYUp;
}

}  // namespace backlot
