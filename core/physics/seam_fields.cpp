#include "core/physics/seam.h"

namespace backlot {
namespace {

constexpr Field kRequestFields[] = {
    FIELD(Request, vehicle, "The vehicle that asks"),
    FIELD(Request, source, "The owner of its controls"),
    FIELD(Request, preview, "Its preview, as the request copied it"),
    FIELD(Request, controls, "The controls in force"),
    FIELD(Request, mass, Unit::Kilograms, "From its handling"),
    FIELD(Request, handling, "Whether its handling can be driven with"),
    PADDING(Request, padding),
};

constexpr Field kIntentFields[] = {
    FIELD(Intent, vehicle, "Whose intent it is"),
    FIELD(Intent, preview, "The preview, as the intent copied it"),
    FIELD(Intent, controls, "All that physics consumes"),
};

constexpr Field kAnswerFields[] = {
    FIELD(Answer, verdict, "What the adapter made of the request"),
    FIELD(Answer, reason, "Why it did not accept it"),
    FIELD(Answer, adapter, "Which adapter answered"),
};

constexpr Field kPendingFields[] = {
    FIELD(PendingIntent, intent, "What physics reads"),
    FIELD(PendingIntent, revision, "Rises with each write, and when an intent is cleared"),
    FIELD(PendingIntent, lastWrite, "How the latest write ended"),
    PADDING(PendingIntent, padding),
};

constexpr Field kPreRenderFields[] = {
    FIELD(PreRender, preview, "The preview itself"),
    FIELD(PreRender, request, "Its copy in the request"),
    FIELD(PreRender, intent, "Its copy in the pending intent"),
    FIELD(PreRender, frame, Unit::Frame, "When this was recorded"),
    FIELD(PreRender, summary, "Whether the request is ready, and whether physics has an intent"),
    FIELD(PreRender, previewToRequest, "How the request's copy stands to the preview"),
    FIELD(PreRender, requestToIntent, "How the intent's copy stands to the request's"),
    FIELD(PreRender, period, "Updates by which the adapter lets a copy lag"),
};

constexpr Field kSeamFields[] = {
    FIELD(Seam, request, "The latest request, which is kept whatever the answer"),
    FIELD(Seam, pending, "The buffer that physics reads"),
    FIELD(Seam, snapshot, "The state as the frame ended"),
    FIELD(Seam, answer, "The adapter's latest answer"),
    PADDING(Seam, padding),
};

}  // namespace

DESCRIBE_RECORD(Request, kRequestFields);
DESCRIBE_RECORD(Intent, kIntentFields);
DESCRIBE_RECORD(Answer, kAnswerFields);
DESCRIBE_RECORD(PendingIntent, kPendingFields);
DESCRIBE_RECORD(PreRender, kPreRenderFields);
DESCRIBE_RECORD(Seam, kSeamFields);

}  // namespace backlot
