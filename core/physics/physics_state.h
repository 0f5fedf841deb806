#pragma once

#include "core/physics/body.h"
#include "core/physics/physics_choices.h"
#include "core/physics/seam.h"
#include "core/schema/tables.h"

namespace backlot {

/// What a vehicle has only in the real tier.
struct RealVehicle {
    Body body;
    Body trailer;
    Seam seam;
    std::uint32_t slot = 0;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
};

struct InjectedFault {
    EntityId vehicle;
    Frame until = 0;
    SeamFault fault = SeamFault::None;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
};

struct PhysicsState {
    AdapterKind adapter = AdapterKind::Bullet;
    bool gameIsSilent = false;  ///< It had no answer to the latest step, so Bullet stood in.
    std::vector<RealVehicle> reals;
    std::vector<Contact> contacts;  ///< Of the latest step.
    std::vector<InjectedFault> faults;

    SeamFault faultOf(EntityId vehicle) const;
    void listTables(Tables& tables);
};

}  // namespace backlot
