#pragma once

#include "core/formats/rounding.h"

#include <GeographicLib/LocalCartesian.hpp>

#include <span>

namespace backlot::osm {

/// From degrees to metres east and north of a centre.
class Projection {
public:
    /// About the middle of the positions, which may lie either side of the date line.
    explicit Projection(std::span<const Vec2> degrees);

    Vec2 toMetres(Vec2 degrees) const;

    /// Metres from the centre in a straight line, which tells the far side of the globe from the near one.
    double rangeTo(Vec2 degrees) const;

private:
    Vec3 toLocal(Vec2 degrees) const;

    GeographicLib::LocalCartesian plane_;
};

}  // namespace backlot::osm
