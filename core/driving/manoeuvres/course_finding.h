#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/manoeuvres/course.h"

namespace backlot {

/// What leaves the vehicle no room to stand on a footprint, if anything.
Because occupierOf(const DriveContext& ctx, const Footprint& space);

/// A short way with few changes of gear that brings the vehicle onto a footprint, past all that stands. Its
/// origin is the footprint's centre.
std::optional<Course> findCourse(const DriveContext& ctx, const Footprint& space);

/// The same from where it stands to a pose in the open. Its origin is the vehicle's centre.
std::optional<Course> findWayOut(const DriveContext& ctx, const Footprint& open);

}  // namespace backlot
