#pragma once

#include "core/peds/people.h"

// What a script may ask of a ped's boarding. It writes only the ped's slots and its intent, never seats or
// movement, and a refusal writes nothing.

namespace backlot {

struct ScriptAnswer {
    ScriptStatus status = ScriptStatus::None;
    Because because;

    bool isRefusal() const { return status >= ScriptStatus::AlreadyFinal; }
};

/// Queues an order to enter, leave or change seats. The driver asks for its intent when its turn comes.
ScriptAnswer requestTask(const People& people, const PedSlot& order);

enum class Ending : std::uint8_t { Cancel, Complete, Reject };

/// Cancel ends every order that the ped has, and the others its first. With a vehicle, they concern only the
/// orders for that.
ScriptAnswer endTasks(const People& people, EntityId ped, Ending ending, EntityId vehicle = {});

}  // namespace backlot
