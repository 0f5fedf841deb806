#include "core/crowd/flow/flow_keys.h"

#include <algorithm>

namespace backlot {
namespace {

constexpr Field kPlanFields[] = {
    FIELD(FlowPlan, goal, "Where the goal was when the field was planned"),
    FIELD(FlowPlan, beyond, Unit::Metres,
          "From the goal to where ways end, so that the gathering leaves a gate free"),
    FIELD(FlowPlan, radius, Unit::Metres, "Radius of the units that the field leaves room for"),
    FIELD(FlowPlan, arrivalArea, "Square metres around the goal in which units may come to rest"),
    FIELD(FlowPlan, margin, "Tiles that the field covers to each side of the straight way"),
    PADDING(FlowPlan, padding),
};

constexpr Field kSourceFields[] = {
    FIELD(FlowSource, flow, "Index of the flow"),
    FIELD(FlowSource, x, "Tiles east of the origin"),
    FIELD(FlowSource, y, "Tiles north of the origin"),
};

constexpr Field kClearingFields[] = {
    FIELD(FlowClearing, flow, "Index of the flow"),
    FIELD(FlowClearing, building, "Index of the building"),
};

constexpr Field kJamFields[] = {
    FIELD(FlowJam, flow, "Index of the flow"),
    FIELD(FlowJam, x, "Tiles east of the origin"),
    FIELD(FlowJam, y, "Tiles north of the origin"),
    FIELD(FlowJam, layer, "Which of the floors above one another; 0 is the lowest"),
    FIELD(FlowJam, costs, "Sixteenths of a metre that each metre costs extra, by patch and row by row"),
};

constexpr Field kSectorFields[] = {
    FIELD(FlowSectors, costs, "Half metres that a way costs extra, by the bearing at which it ends"),
};

template <class Row>
std::span<const Row> rowsOf(const std::vector<Row>& table, std::int32_t flow) {
    return std::ranges::equal_range(table, flow, {}, &Row::flow);
}

template <class Row>
std::vector<Row> copyRows(const std::vector<Row>& table, std::int32_t flow) {
    const std::span<const Row> rows = rowsOf(table, flow);
    return {rows.begin(), rows.end()};
}

template <class Row>
void replaceRows(std::vector<Row>& table, std::int32_t flow, const std::vector<Row>& rows) {
    const auto old = std::ranges::equal_range(table, flow, {}, &Row::flow);
    const auto first = table.insert(table.erase(old.begin(), old.end()), rows.begin(), rows.end());
    std::for_each_n(first, rows.size(), [&](Row& row) { row.flow = flow; });
}

}  // namespace

DESCRIBE_RECORD(FlowPlan, kPlanFields);
DESCRIBE_RECORD(FlowSource, kSourceFields);
DESCRIBE_RECORD(FlowClearing, kClearingFields);
DESCRIBE_RECORD(FlowJam, kJamFields);
DESCRIBE_RECORD(FlowSectors, kSectorFields);

FlowKey FlowKeys::of(std::int32_t flow) const {
    return {plans[flow], copyRows(sources, flow), copyRows(clearings, flow), sectors[flow],
            copyRows(jams, flow)};
}

bool FlowKeys::holds(std::int32_t flow, const FlowKey& key) const {
    return plans[flow] == key.plan && sectors[flow] == key.sectors &&
           std::ranges::equal(rowsOf(sources, flow), key.sources) &&
           std::ranges::equal(rowsOf(clearings, flow), key.clearings) &&
           std::ranges::equal(rowsOf(jams, flow), key.jams);
}

void FlowKeys::set(std::int32_t flow, const FlowKey& key) {
    plans.resize(std::max<std::size_t>(plans.size(), flow + 1));
    sectors.resize(plans.size());
    plans[flow] = key.plan;
    sectors[flow] = key.sectors;
    replaceRows(sources, flow, key.sources);
    replaceRows(clearings, flow, key.clearings);
    replaceRows(jams, flow, key.jams);
}

}  // namespace backlot
