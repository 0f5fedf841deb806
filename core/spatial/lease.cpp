#include "core/spatial/lease.h"

namespace backlot {
namespace {

constexpr Field kLeaseFields[] = {
    FIELD(Lease, owner, "Who holds it"),
    FIELD(Lease, lineAt, Unit::Metres, "The owner's distance driven when its front axle reaches the turn"),
    FIELD(Lease, slot, "Where the owner is stored"),
    FIELD(Lease, turn, Unit::Lane, "The turn that it may drive"),
    FIELD(Lease, since, Unit::Frame, "When it was granted"),
    PADDING(Lease, padding),
};

}  // namespace

DESCRIBE_RECORD(Lease, kLeaseFields);

}  // namespace backlot
