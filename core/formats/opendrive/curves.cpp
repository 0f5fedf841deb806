#include "core/formats/opendrive/curves.h"

#include <fmt/core.h>

namespace backlot::xodr {
namespace {

constexpr double kMostTurning = 100;  // radians in one piece

/// The last that starts by `s`, or else the first.
template <class Piece>
const Piece& pieceAt(const std::vector<Piece>& pieces, double s) {
    return *std::prev(std::ranges::upper_bound(pieces.begin() + 1, pieces.end(), s, {}, &Piece::start));
}

Cubic cubicOf(xml::Element element, const std::string& suffix = {}) {
    Cubic cubic{};
    for (std::size_t i = 0; i < cubic.size(); ++i) {
        cubic[i] = element.number(("abcd"[i] + suffix).c_str(), 0);
    }
    return cubic;
}

/// The `u` at which the curve (u, v(u)) is so long, by Newton's method.
double parameterAtLength(const Cubic& v, double metres) {
    constexpr int kMostRounds = 20;
    constexpr int kSteps = 8;
    const auto speed = [&](double u) { return std::hypot(1.0, slopeOf(v, u)); };
    double u = metres / speed(0);
    double excess = kInfinity;
    for (int round = 0; round < kMostRounds && std::abs(excess) > 1e-7; ++round) {
        excess = integrate(speed, u, kSteps) - metres;
        u -= excess / speed(u);
    }
    return u;
}

}  // namespace

Profile::Profile(const std::vector<xml::Element>& elements, const char* start, double origin) {
    for (const xml::Element element : elements) {
        pieces_.push_back({origin + element.number(start, 0), cubicOf(element)});
    }
    std::ranges::stable_sort(pieces_, {}, &Piece::start);
}

double Profile::at(double s) const {
    if (pieces_.empty()) {
        return 0;
    }
    const Piece& piece = pieceAt(pieces_, s);
    return valueOf(piece.cubic, std::max(0.0, s - piece.start));
}

bool Profile::isZero() const {
    return std::ranges::all_of(pieces_, [](const Piece& piece) { return piece.cubic == Cubic{}; });
}

PlanView::PlanView(xml::Element road) {
    for (const xml::Element geometry : road.child("planView").children("geometry")) {
        pieces_.push_back(readPiece(geometry));
    }
    if (pieces_.empty()) {
        road.fail("it needs a <planView> with a <geometry>");
    }
    std::ranges::stable_sort(pieces_, {}, &Piece::start);
}

PlanView::Piece PlanView::readPiece(xml::Element geometry) {
    Piece piece{
        geometry.number("s"),
        geometry.number("length"),
        {{geometry.number("x"), geometry.number("y")}, directionOf(toDegrees(geometry.number("hdg")))}};
    if (piece.length < 0) {
        geometry.fail("its length must not be negative");
    }
    const double perLength = piece.length > 0 ? 1 / piece.length : 0;
    if (const xml::Element arc = geometry.child("arc")) {
        piece.curvature = arc.number("curvature");
    } else if (const xml::Element spiral = geometry.child("spiral")) {
        piece.curvature = spiral.number("curvStart");
        piece.curvatureChange = (spiral.number("curvEnd") - piece.curvature) * perLength;
    } else if (const xml::Element poly = geometry.child("poly3")) {
        piece.kind = Kind::Poly3;
        piece.v = cubicOf(poly);
    } else if (const xml::Element both = geometry.child("paramPoly3")) {
        piece.kind = Kind::ParamPoly3;
        piece.u = cubicOf(both, "U");
        piece.v = cubicOf(both, "V");
        piece.parameterPerMetre = both.text("pRange") == "arcLength" ? 1 : perLength;
    } else if (!geometry.child("line")) {
        geometry.fail("expected <line>, <arc>, <spiral>, <poly3> or <paramPoly3> in it");
    }
    if (!((std::abs(piece.curvature) + std::abs(piece.curvatureChange) * piece.length) * piece.length <=
          kMostTurning)) {
        geometry.fail(fmt::format("it turns by over {} radians, which is the limit", kMostTurning));
    }
    return piece;
}

Bearing PlanView::localAt(const Piece& piece, double metres) {
    if (piece.kind == Kind::Spiral) {
        const auto direction = [&](double s) {
            return directionOf(toDegrees(s * (piece.curvature + s * piece.curvatureChange / 2)));
        };
        const double turning =
            (std::abs(piece.curvature) + std::abs(piece.curvatureChange) * metres) * metres;
        return {turning > 0 ? integrate(direction, metres, 1 + static_cast<int>(turning)) : Vec2(metres, 0),
                direction(metres)};
    }
    const double p =
        piece.kind == Kind::Poly3 ? parameterAtLength(piece.v, metres) : metres * piece.parameterPerMetre;
    return {{valueOf(piece.u, p), valueOf(piece.v, p)}, unitOr({slopeOf(piece.u, p), slopeOf(piece.v, p)})};
}

Bearing PlanView::at(double s) const {
    const Piece& piece = pieceAt(pieces_, s);
    const Bearing local = localAt(piece, std::clamp(s - piece.start, 0.0, piece.length));
    const auto turned = [&](Vec2 v) { return piece.origin.along * v.x + leftOf(piece.origin.along) * v.y; };
    return {piece.origin.at + turned(local.at), turned(local.along)};
}

}  // namespace backlot::xodr
