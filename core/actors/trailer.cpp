#include "core/actors/trailer.h"

#include "core/base/frame.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr Field kTrailerFields[] = {
    FIELD(Trailer, id, "Which trailer this is"),
    FIELD(Trailer, position, Unit::Metres, "Centre of the footprint, on the surface beneath it"),
    FIELD(Trailer, forward, "Unit vector along the body, in plan"),
    FIELD(Trailer, slope, "Rise of the nose for each metre of length"),
    FIELD(Trailer, speed, Unit::MetresPerSecond, "Of its centre; negative in reverse"),
    FIELD(Trailer, tractor, "Where its tractor is stored"),
    FIELD(Trailer, type, "Index of its vehicle type"),
};

Vec3 toKingpin(const Trailer& trailer, const VehicleType& type) {
    return Vec3(Vec2(trailer.forward), trailer.slope) * type.axleAhead();
}

}  // namespace

DESCRIBE_RECORD(Trailer, kTrailerFields);

void lineUp(Trailer& trailer, const Vehicle& tractor, std::span<const VehicleType> types) {
    trailer.forward = tractor.forward;
    trailer.slope = tractor.slope;
    trailer.speed = tractor.speed;
    trailer.position =
        tractor.pointAhead(types[tractor.type].hitchAhead()) - toKingpin(trailer, types[trailer.type]);
}

void tow(Trailer& trailer, const Vehicle& before, const Vehicle& tractor,
         std::span<const VehicleType> types) {
    constexpr double kFadeLength = 5;  // m
    const VehicleType& type = types[trailer.type];
    const Vec3 centre = trailer.position;
    const Vec3 kingpin = centre + toKingpin(trailer, type);
    const Vec3 hitch = before.pointAhead(types[tractor.type].hitchAhead());
    Vec3 step = tractor.pointAhead(types[tractor.type].hitchAhead()) - hitch;
    // Physics leaves a little play in the hitch, which is taken up gently.
    step += (hitch - kingpin) * std::min(1.0, glm::length(step) / kFadeLength);
    trailer.forward = trailed(Vec2(trailer.forward), Vec2(step), type.wheelbase);
    trailer.slope = static_cast<float>((trailer.slope * type.wheelbase + step.z) /
                                       (type.wheelbase + glm::length(Vec2(step))));
    trailer.position = kingpin + step - toKingpin(trailer, type);
    trailer.speed = static_cast<float>(glm::length(Vec2(trailer.position - centre)) * kFramesPerSecond);
}

}  // namespace backlot
