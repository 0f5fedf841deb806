#include "core/driving/manoeuvres/course.h"

namespace backlot {
namespace {

constexpr Field kCourseFields[] = {
    FIELD(Course, start, Unit::Metres, "Of the rear axle, from the origin"),
    FIELD(Course, heading, "Radians from east at the start"),
    FIELD(Course, curvature, "Radians a metre on its arcs"),
    FIELD(Course, lengths, "Of each piece, in steps of 4 mm; negative in reverse"),
    FIELD(Course, sides, "For each piece: 1 with the wheel to the left, -1 to the right, and 0 straight"),
    FIELD(Course, count, "Pieces in use"),
    PADDING(Course, padding),
};

}  // namespace

DESCRIBE_RECORD(Course, kCourseFields);

Course Course::straight(double heading, double metres) {
    return {.heading = static_cast<float>(heading),
            .lengths = {static_cast<std::int16_t>(metres / kStep)},
            .count = 1};
}

double Course::length() const {
    double sum = 0;
    for (std::size_t piece = 0; piece < count; ++piece) {
        sum += std::abs(lengthOf(piece));
    }
    return sum;
}

std::pair<std::size_t, double> Course::pieceAt(double driven) const {
    std::size_t piece = 0;
    for (; piece + 1 < count && driven > std::abs(lengthOf(piece)); ++piece) {
        driven -= std::abs(lengthOf(piece));
    }
    return {piece, std::abs(lengthOf(piece)) - driven};
}

AxlePose Course::poseAt(double driven) const {
    const auto [last, left] = pieceAt(driven);
    AxlePose pose{Vec2(start), heading};
    for (std::size_t piece = 0; piece < last; ++piece) {
        pose = pose.after(curvatureOf(piece), lengthOf(piece));
    }
    return pose.after(curvatureOf(last), lengthOf(last) - (lengths[last] < 0 ? -left : left));
}

Course Course::backwards() const {
    const AxlePose end = poseAt(length());
    Course back{Vec2f(end.at), static_cast<float>(end.heading), curvature};
    for (; back.count < count; ++back.count) {
        back.lengths[back.count] = static_cast<std::int16_t>(-lengths[count - 1 - back.count]);
        back.sides[back.count] = sides[count - 1 - back.count];
    }
    return back;
}

Course Course::firstLeg() const {
    Course leg{start, heading, curvature};
    for (; leg.count < count && (lengths[leg.count] < 0) == reverses(); ++leg.count) {
        leg.lengths[leg.count] = lengths[leg.count];
        leg.sides[leg.count] = sides[leg.count];
    }
    return leg;
}

Course Course::afterFirstLeg() const {
    const Course leg = firstLeg();
    const AxlePose end = leg.poseAt(leg.length());
    Course rest{Vec2f(end.at), static_cast<float>(end.heading), curvature};
    for (std::size_t piece = leg.count; piece < count; ++piece, ++rest.count) {
        rest.lengths[rest.count] = lengths[piece];
        rest.sides[rest.count] = sides[piece];
    }
    return rest;
}

}  // namespace backlot
