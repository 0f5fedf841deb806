#pragma once

#include "core/peds/people.h"

namespace backlot {

/// The five gates between a task and an intent. `cabin` is that of the slot's vehicle; either may be null.
BridgeResult judgeBridge(const Ped* ped, const PedSlot& slot, const Cabin* cabin);

/// Translates a task into an intent, and does nothing else. A new intent releases the old one's
/// reservations, and marks its task as displaced.
BridgeResult bridgeIntent(const People& people, Ped& ped, const PedSlot& slot);

/// The reason for a result that has not passed.
Because refusalOf(const BridgeResult& result, const TaskIdentity& task);

/// The only code that changes an intent's state.
void setIntentState(const People& people, Ped& ped, IntentState state, const Because& because);

}  // namespace backlot
