#pragma once

#include "core/tasks/task.h"
#include "navmesh/navmesh.h"

namespace backlot {

class DriveContext;

NAMED_ENUM(PathState, Follow)

/// Takes a vehicle over open ground to a goal, straight or along a navmesh path, by handing down one point of
/// that path at a time. It ends when the vehicle stands there.
struct PathFollower {
    using State = PathState;

    static constexpr std::size_t kWindow = 4;

    Vec3 goal{0};
    std::array<Vec2f, kWindow> corners{};
    Vec2f last{0};
    Because limiter;
    float speed = 0;
    std::uint8_t count = 0;
    bool straight = false;
    bool drivesOn = false;
    std::byte padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

/// Over the navmesh of the vehicle's size.
nav::Path vehiclePath(const DriveContext& ctx, Vec3 from, const Place& to);

/// The nearest point within reach of a place at which the vehicle can stand.
std::optional<Vec3> groundAt(const DriveContext& ctx, const Place& place);

}  // namespace backlot
