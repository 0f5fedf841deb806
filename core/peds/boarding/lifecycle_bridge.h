#pragma once

#include "core/peds/people.h"

namespace backlot {

/// The six gates between a resolver's result and the task that asked. `source` is the slot with the intent's
/// tag, or null.
LifecycleResult judgeResult(const BoardingIntent& intent, const PedSlot* source,
                            const ResolverResult& result);

/// Completes or aborts the task, if the gates allow; if not, that is recorded.
LifecycleResult deliverResult(const People& people, Ped& ped, const ResolverResult& result);

/// The reason for a result that is refused.
Because refusalOf(const LifecycleResult& result, const BoardingIntent& intent);

}  // namespace backlot
