#pragma once

#include "core/editing/scene_index.h"
#include "core/map/map.h"

namespace backlot::edit {

/// What a stroke means. The window chooses its colour.
enum class Ink : std::uint8_t {
    Selected,
    Hovered,
    Guide,  ///< Handles, snaps and measures.
    Good,
    Bad,
    Asphalt,
    Paint,
    Erased,  ///< Covers what an edit moves away.
    SpeedZone,
    Navigation,
    Traffic,
    Crowd,
};

enum class Marker : std::uint8_t { Dot, Square, Ring, Cross };

/// What the editor draws over the view, in the world's coordinates: fills, then lines, marks and labels.
struct Sketch {
    struct Line {
        std::vector<Vec3> points;
        Ink ink = Ink::Guide;
        bool closed = false;
        bool dashed = false;
        bool arrow = false;
    };
    struct Fill {
        std::vector<Vec3> points;
        Ink ink = Ink::Guide;
    };
    struct Mark {
        Vec3 at{0};
        Marker marker = Marker::Dot;
        Ink ink = Ink::Guide;
    };
    struct Label {
        Vec3 at{0};
        std::string text;
        Ink ink = Ink::Guide;
    };

    std::vector<Fill> fills;
    std::vector<Line> lines;
    std::vector<Mark> marks;
    std::vector<Label> labels;

    void add(const Sketch& other);
    /// A closed outline with its fill.
    void addArea(std::span<const Vec2> outline, double z, Ink ink);
    void addFigure(const Figure& figure, Ink ink);
    /// The carriageway and its paint, from one distance along it to another.
    void addRoad(const RoadShape& shape, double from, double to);
    /// The turns of a compiled junction, on asphalt.
    void addJunction(const Map& map, const Junction& junction);
};

/// The outline of a band along a line.
std::vector<Vec3> bandAlong(std::span<const Vec3> line, double width);
std::vector<Vec3> pointsOf(const Lane& lane);

/// "12.5 m"
std::string metresText(double metres);

}  // namespace backlot::edit
