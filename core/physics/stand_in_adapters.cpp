#include "core/physics/stand_in_adapters.h"

namespace backlot {

Judgement NullAdapter::judge(const Request& request) const {
    return request.isReady()
               ? Judgement{{Verdict::Unavailable, AdapterReason::NullAdapterUnavailable, AdapterTag::Null},
                           {}}
               : skipIncomplete(AdapterTag::Null);
}

std::vector<Contact> NullAdapter::step(const PhysicsBatch& batch) {
    for (Body& body : batch.bodies) {
        body.velocity = body.spin = Vec3f(0);
    }
    return {};
}

Judgement ScriptedAdapter::judge(const Request& request) const {
    Judgement judgement = accept(request, AdapterTag::Scripted);
    switch (preset_) {
    case SeamFault::Rejected:
        return {{Verdict::Rejected, AdapterReason::ScriptedRejection, AdapterTag::Scripted}, {}};
    case SeamFault::Blocked:
        return {{Verdict::Unavailable, AdapterReason::Blocked, AdapterTag::Scripted}, {}};
    case SeamFault::Late:
        return {{Verdict::Skipped, AdapterReason::Late, AdapterTag::Scripted}, {}};
    case SeamFault::Careless:
        return judgement;
    case SeamFault::Misrouted:
        judgement.intent.vehicle = request.vehicle.as(EntityKind::Trailer);
        return judgement;
    case SeamFault::GarbledIntent:
        judgement.intent.preview.speed += kGarble;
        return judgement;
    default:
        return inner_.judge(request);
    }
}

std::vector<Contact> ScriptedAdapter::step(const PhysicsBatch& batch) {
    return preset_ == SeamFault::Blocked ? NullAdapter().step(batch) : inner_.step(batch);
}

}  // namespace backlot
