#include "core/peds/walking/flinch.h"

#include "core/peds/ped_context.h"

namespace backlot {
namespace {

constexpr Field kFlinchFields[] = {FIELD(Flinch, seconds, Unit::Seconds, "For which it lasts")};

Step update(Flinch& self, PedContext& ctx) {
    return ctx.secondsInState() >= self.seconds ? done(Why::Composed) : stay();
}

}  // namespace

DESCRIBE_RECORD(Flinch, kFlinchFields);
const TaskType Flinch::kTask = describePedTask<Flinch, update>({});

}  // namespace backlot
