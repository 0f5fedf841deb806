#include "core/crowd/flow/gate_room.h"

#include "core/crowd/flow/flow_fields.h"

namespace backlot::crowd {
namespace {

FlowCell cellOf(const FlowField& field, Vec3 point) {
    return field.at(toTicks(point.x), toTicks(point.y), static_cast<float>(point.z));
}

/// How far a unit fits in a straight line, up to `most` metres.
double roomFrom(const FlowField& field, Vec3 point, Vec2 direction, double most) {
    double room = 0;
    while (room < most && cellOf(field, point + Vec3(direction * (room + kCellSize), 0))) {
        room += kCellSize;
    }
    return room;
}

/// The last place on the way from a point that has walls close on both sides, if it is within reach of the
/// end.
std::optional<Vec3> lastGateFrom(const FlowField& field, Vec3 point, double reach, double widest) {
    constexpr int kMostSteps = 2000;
    std::optional<Vec3> gate;
    for (int step = 0; step < kMostSteps; ++step) {
        const FlowCell cell = field.near(toTicks(point.x), toTicks(point.y), static_cast<float>(point.z));
        if (!cell || cell.has(FlowCell::kCutOff) || cell.cellsToGo() < 2) {
            break;
        }
        const Vec2 way = unitOr(Vec2(cell.way()));
        if (cell.toGo() < reach &&
            roomFrom(field, point, leftOf(way), widest) + roomFrom(field, point, -leftOf(way), widest) <
                widest) {
            gate = point;
        }
        point += Vec3(way * kCellSize, 0);
    }
    return gate;
}

}  // namespace

Vec2f roomBeyondGate(const CrowdState& state, std::int32_t flow, const FlowField& field) {
    // A gathering leans towards those who come, by about half its radius.
    constexpr double kLeans = 1.45;
    const FlowPlan& plan = state.presentKeys.plans[flow];
    std::optional<std::size_t> last;
    if (!plan.goal.party()) {
        forEachFollower(state, flow, [&](std::size_t row) {
            last = last && state.toGo[*last] >= state.toGo[row] ? last : row;
        });
    }
    const double radius = std::sqrt(plan.arrivalArea / kPi);
    const std::optional<Vec3> gate =
        last ? lastGateFrom(field, state.positionAt(*last), kLeans * radius + kPatchSize, 0.7 * radius)
             : std::nullopt;
    if (!gate) {
        return Vec2f(0);
    }
    const Vec2 onwards = Vec2(plan.goal.at - *gate);
    const double wanted = std::min(kLeans * radius + kPatchSize - glm::length(onwards), radius);
    const double room = roomFrom(field, plan.goal.at, unitOr(onwards), wanted + radius / 2) - radius / 2;
    // In a corridor there is no room to make.
    return glm::length(onwards) > 4 * plan.radius ? unitOr(onwards) * std::max(std::min(wanted, room), 0.0)
                                                  : Vec2(0);
}

}  // namespace backlot::crowd
