#pragma once

#include "core/base/named_enum.h"
#include "core/base/polygon.h"
#include "navmesh/settings.h"

#include <array>
#include <filesystem>
#include <memory>

// What a designer puts on a map besides roads and buildings.

namespace backlot {

/// In the order of nav::Area.
NAMED_ENUM(AreaKind, Grass, Road, Pavement, Crossing, Blocked)
NAMED_ENUM(PropKind, Box, Cone, Gate, ParkingBay)
NAMED_ENUM(UpAxis, Auto, Y, Z)
NAMED_ENUM(NavProfile, Ped, Vehicle, Large)

/// A wall that stands on its own, along a line.
struct WallLine {
    std::string id;
    std::vector<Vec2> line;
    double floor = 0;        ///< m; the height of its base
    double height = 2.5;     ///< m above its base
    double thickness = 0.3;  ///< m

    bool operator==(const WallLine&) const = default;
};

struct Prop {
    std::string id;
    PropKind kind = PropKind::Box;
    Vec3 at{0};                ///< The middle of its base.
    double heading = 0;        ///< Degrees anticlockwise from east, of its length.
    std::optional<Vec3> size;  ///< m: length, width and height; by default that of its kind
    bool open = false;         ///< Of a gate.

    bool operator==(const Prop&) const = default;
};

/// The triangles of a file, in metres and in its own axes.
struct MeshGeometry {
    struct Face {
        std::array<std::uint32_t, 3> corners{};
        AreaKind area = AreaKind::Grass;
    };

    std::filesystem::path source;  ///< Absolute.
    UpAxis up = UpAxis::Y;         ///< As the file or its format has it; never Auto.
    std::vector<Vec3> vertices;
    std::vector<Face> faces;
    Vec3 min{0};
    Vec3 max{0};
};

struct PlacedMesh {
    std::string id;
    std::string file;  ///< As the scene spells it.
    Vec3 at{0};        ///< Where the file's origin goes.
    double heading = 0;
    double scale = 1;
    double heightScale = 1;  ///< On top of `scale`.
    UpAxis up = UpAxis::Auto;
    bool ground = true;  ///< It stands in for the flat ground.

    /// Null until the file has been read. It is no part of the scene's text, or of equality.
    std::shared_ptr<const MeshGeometry> geometry;

    bool operator==(const PlacedMesh& other) const {
        return id == other.id && file == other.file && at == other.at && heading == other.heading &&
               scale == other.scale && heightScale == other.heightScale && up == other.up &&
               ground == other.ground;
    }
};

/// Paints an area type on the navmesh inside an outline.
struct NavArea {
    std::string id;
    Outline outline;
    AreaKind area = AreaKind::Blocked;
    double floor = 0;   ///< m
    double height = 3;  ///< m above the floor

    bool operator==(const NavArea&) const = default;
};

/// A way between two points that is no surface: a ladder, a jump, a lift.
struct NavLink {
    std::string id;
    Vec3 from{0};
    Vec3 to{0};
    bool bothWays = true;

    bool operator==(const NavLink&) const = default;
};

struct NavSetup {
    /// In the order of NavProfile.
    std::array<nav::Settings, 3> profiles{nav::walkerProfile(0.3), nav::vehicleProfile(),
                                          nav::walkerProfile(2)};
    /// What a metre of path costs, in the order of AreaKind.
    std::array<double, 4> costs{1, 1, 1, 1};

    const nav::Settings& of(NavProfile profile) const { return profiles[static_cast<std::size_t>(profile)]; }
    nav::Settings& of(NavProfile profile) { return profiles[static_cast<std::size_t>(profile)]; }
    bool operator==(const NavSetup&) const = default;
};

/// Ambient vehicles that start on the lanes inside an outline.
struct TrafficArea {
    std::string id;
    Outline outline;
    int count = 10;

    bool operator==(const TrafficArea&) const = default;
};

}  // namespace backlot
