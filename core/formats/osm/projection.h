#pragma once

#include "core/base/maths.h"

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

/// Imported numbers are whole centimetres, so that a scene file holds them exactly and stays short.
inline double toCentimetre(double metres) {
    return std::round(metres * 100) / 100 + 0.0;  // Adding zero turns -0 into 0.
}

inline Vec2 toCentimetre(Vec2 point) {
    return {toCentimetre(point.x), toCentimetre(point.y)};
}

}  // namespace backlot::osm
