#include "core/driving/reactions/recover.h"

#include "core/driving/drive_context.h"
#include "core/driving/manoeuvres/stop.h"

namespace backlot {
namespace {

constexpr Field kRecoverFields[] = {
    FIELD(Recover, cause, "The collision"),
    FIELD(Recover, stood, Unit::Seconds, "Time for which it has stood since"),
    PADDING(Recover, padding),
};

Step update(Recover& self, DriveContext& ctx) {
    constexpr float kPause = 2;  // s
    self.stood += ctx.speed() < kStanding ? ctx.slice : 0;
    if (self.stood < kPause) {
        ctx.child<Stop>().cause = self.cause;
        return stay();
    }
    if (glm::length(ctx.route.offset) > kOffRoute) {
        ctx.route = {};  // Another lane may be nearer now.
    }
    return done(Why::Recovered);
}

}  // namespace

DESCRIBE_RECORD(Recover, kRecoverFields);
const TaskType Recover::kTask = describeTask<Recover, DriveContext, update>({});

}  // namespace backlot
