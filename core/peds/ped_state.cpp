#include "core/peds/ped_state.h"

namespace backlot {
namespace {

constexpr Field kBreachFields[] = {
    FIELD(Breach, who, "The ped or the vehicle"),
    FIELD(Breach, because, "The invariant"),
    FIELD(Breach, expected, "An injected fault accounts for it"),
    PADDING(Breach, padding),
};

template <class Rows, class Key>
auto* findSorted(Rows& rows, EntityId id, Key key) {
    const auto found = std::ranges::lower_bound(rows, id, {}, key);
    return found != rows.end() && (*found).*key == id ? &*found : nullptr;
}

}  // namespace

DESCRIBE_RECORD(Breach, kBreachFields);

void PedState::listTables(Tables& tables) {
    tables.add("peds", peds);
    tables.add("ped_slots", slots);
    tables.add("cabins", cabins);
    tables.add("boarding_breaches", breaches);
    tables.add("boundary_mode", boundaryMode);
}

Ped* PedState::find(EntityId ped) {
    return findSorted(peds, ped, &Ped::id);
}

const Ped* PedState::find(EntityId ped) const {
    return findSorted(peds, ped, &Ped::id);
}

Cabin* PedState::cabinOf(EntityId vehicle) {
    return findSorted(cabins, vehicle, &Cabin::vehicle);
}

const Cabin* PedState::cabinOf(EntityId vehicle) const {
    return findSorted(cabins, vehicle, &Cabin::vehicle);
}

PedSlot* PedState::slotTagged(EntityId ped, std::uint32_t tag) {
    for (PedSlot& slot : slotsOf(ped)) {
        if (slot.identity.tag == tag) {
            return &slot;
        }
    }
    return nullptr;
}

std::span<PedSlot> PedState::slotsOf(EntityId ped) {
    return std::ranges::equal_range(slots, ped, {}, &PedSlot::ped);
}

std::span<const PedSlot> PedState::slotsOf(EntityId ped) const {
    return std::ranges::equal_range(slots, ped, {}, &PedSlot::ped);
}

}  // namespace backlot
