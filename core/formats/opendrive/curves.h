#pragma once

#include "core/base/maths.h"
#include "core/formats/xml/reading.h"

#include <array>

// OpenDRIVE's functions of the distance `s` along a road.

namespace backlot::xodr {

/// The coefficients of a cubic, from the constant on.
using Cubic = std::array<double, 4>;

/// Cubics of which each holds from its start to the next one's. It is zero if there are none.
class Profile {
public:
    Profile() = default;
    /// `start` names the attribute that says where each element starts, after `origin`.
    Profile(const std::vector<xml::Element>& elements, const char* start, double origin = 0);

    double at(double s) const;
    bool empty() const { return pieces_.empty(); }
    bool isZero() const;

private:
    struct Piece {
        double start = 0;
        Cubic cubic{};
    };
    std::vector<Piece> pieces_;
};

struct Bearing {
    Vec2 at{0};
    Vec2 along{1, 0};

    Vec2 beside(double left) const { return at + leftOf(along) * left; }
};

/// A road's reference line.
class PlanView {
public:
    PlanView() = default;
    explicit PlanView(xml::Element road);

    Bearing at(double s) const;

private:
    enum class Kind : std::uint8_t { Spiral, Poly3, ParamPoly3 };

    /// A line and an arc are spirals whose curvature does not change.
    struct Piece {
        double start = 0;
        double length = 0;
        Bearing origin;
        Kind kind = Kind::Spiral;
        double curvature = 0;        ///< 1/m at its start
        double curvatureChange = 0;  ///< for each metre
        Cubic u{0, 1, 0, 0};
        Cubic v{};
        double parameterPerMetre = 1;
    };

    static Piece readPiece(xml::Element geometry);
    /// In the piece's own axes.
    static Bearing localAt(const Piece& piece, double metres);

    std::vector<Piece> pieces_;
};

/// The integral of a smooth function from 0 to `to`, by Gauss and Legendre's rule of five points on each
/// step.
template <class Function>
auto integrate(const Function& function, double to, int steps) {
    constexpr std::array kPlaces{0.0, 0.5384693101056831, 0.9061798459386640};
    constexpr std::array kWeights{64.0 / 225, 0.4786286704993665, 0.2369268850561891};
    const double half = to / steps / 2;
    decltype(function(0.0)) sum(0);
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < kPlaces.size(); ++i) {
            const double middle = half * (2 * step + 1);
            sum += (function(middle - half * kPlaces[i]) + function(middle + half * kPlaces[i])) *
                   (kWeights[i] * half);
        }
    }
    return sum;
}

inline double valueOf(const Cubic& cubic, double x) {
    return cubic[0] + x * (cubic[1] + x * (cubic[2] + x * cubic[3]));
}

inline double slopeOf(const Cubic& cubic, double x) {
    return cubic[1] + x * (2 * cubic[2] + x * 3 * cubic[3]);
}

}  // namespace backlot::xodr
