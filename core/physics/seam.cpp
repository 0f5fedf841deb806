#include "core/physics/seam.h"

namespace backlot {
namespace {

CopyState compare(const Preview& original, const Preview& copy, int period) {
    if (original.updates != copy.updates) {
        return original.updates - copy.updates > static_cast<std::uint32_t>(period) ? CopyState::Lags
                                                                                    : CopyState::Fresh;
    }
    const bool equal = original.speed == copy.speed && original.distance == copy.distance &&
                       original.steerAngle == copy.steerAngle;
    return equal ? CopyState::Fresh : CopyState::Differs;
}

}  // namespace

Why Request::firstGap() const {
    if (!hasHandle()) {
        return Why::RequestLacksHandle;
    }
    if (handling != HandlingStatus::Ready) {
        return handling == HandlingStatus::Missing ? Why::HandlingMissing : Why::HandlingNotReady;
    }
    if (preview.updates == 0) {
        return Why::PreviewNeverRan;
    }
    return source ? Why::None : Why::RequestLacksSource;
}

IntentWrite PendingIntent::write(const Intent& offered, EntityId owner, const Request& request) {
    if (!offered.vehicle) {
        return lastWrite = IntentWrite::NoIntent;
    }
    if (offered.vehicle != owner) {
        return lastWrite = IntentWrite::WrongVehicle;
    }
    if (!request.isReady()) {
        return lastWrite = IntentWrite::RequestNotReady;
    }
    intent = offered;
    ++revision;
    return lastWrite = IntentWrite::Written;
}

void PendingIntent::clear() {
    revision += holdsIntent() ? 1 : 0;
    intent = {};
}

Because PreRender::staleCopy() const {
    const auto lag = [&](Why why, const Preview& original, const Preview& copy) {
        return Because(why, {}, original.updates - copy.updates, period);
    };
    if (previewToRequest > CopyState::Fresh) {
        return previewToRequest == CopyState::Lags ? lag(Why::RequestLags, preview, request)
                                                   : Why::RequestDiffers;
    }
    if (requestToIntent > CopyState::Fresh) {
        return requestToIntent == CopyState::Lags ? lag(Why::IntentLags, request, intent)
                                                  : Why::IntentDiffers;
    }
    return {};
}

void Seam::takeSnapshot(const Preview& preview, Frame frame, int period) {
    const bool hasIntent = pending.holdsIntent();
    snapshot = {preview, request.preview, pending.intent.preview, frame};
    if (request.isReady()) {
        snapshot.summary = hasIntent ? SeamSummary::ReadyWithIntent : SeamSummary::ReadyWithoutIntent;
    } else if (hasIntent) {
        snapshot.summary = SeamSummary::IntentWithoutReadyRequest;
    }
    snapshot.previewToRequest = compare(preview, request.preview, period);
    snapshot.requestToIntent =
        hasIntent ? compare(request.preview, pending.intent.preview, period) : CopyState::Absent;
    snapshot.period = static_cast<std::uint8_t>(period);
}

Why Seam::reason() const {
    switch (snapshot.summary) {
    case SeamSummary::RequestIncomplete:
        return request.firstGap();
    case SeamSummary::ReadyWithIntent:
        return Why::IntentAccepted;
    case SeamSummary::IntentWithoutReadyRequest:
        return Why::IntentOutlivesRequest;
    case SeamSummary::ReadyWithoutIntent:
        break;
    }
    switch (answer.reason) {
    case AdapterReason::NullAdapterUnavailable:
        return Why::NullAdapterUnavailable;
    case AdapterReason::Blocked:
        return Why::AdapterBlocked;
    case AdapterReason::Late:
        return Why::AdapterLate;
    default:
        return pending.lastWrite == IntentWrite::WrongVehicle ? Why::IntentForAnother : Why::AdapterRejected;
    }
}

}  // namespace backlot
