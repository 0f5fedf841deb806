#include "app/cli/output.h"

#include <fmt/core.h>

namespace backlot::cli {

std::string row(std::string_view label, std::string_view value) {
    return fmt::format("{:<13} {}\n", label, value);
}

Json rounded(double number) {
    return std::round(number * 1000) / 1000;
}

std::string momentText(Frame frame) {
    return fmt::format("frame {} ({})", frame, formatNumber(secondsOf(frame), Unit::Seconds));
}

Json eventJson(const Assets& assets, const Event& event) {
    Json::Object json{
        {"frame", event.frame},
        {"entity", event.who ? Json(assets.nameOf(event.who)) : Json()},
        {"kind", keyOf(event.kind)},
        {"reason", keyOf(event.because.reason)},
        {"text", sentenceOf(assets, event)},
    };
    if (event.because.other) {
        json.emplace_back("other", assets.nameOf(event.because.other));
    }
    if (event.kind == EventKind::TaskStarted || event.kind == EventKind::Transition ||
        event.kind == EventKind::TaskEnded) {
        json.emplace_back("task", taskKey(event.task));
        json.emplace_back("state", stateKey(event.task, event.state));
    } else if (event.kind == EventKind::Intent) {
        json.emplace_back("state", keyOf(IntentState{event.state}));
        json.emplace_back("serial", std::int64_t{event.serial});
    } else if (event.kind == EventKind::Door) {
        json.emplace_back("state", keyOf(DoorState{event.state}));
        json.emplace_back("door", keyOf(event.because.door()));
    } else if (event.kind == EventKind::Seat || event.kind == EventKind::Reservation) {
        json.emplace_back("seat", event.because.seat());
    } else if ((event.kind == EventKind::Order || event.kind == EventKind::Refusal) && event.state != 0) {
        json.emplace_back("status", keyOf(ScriptStatus{event.state}));
    }
    return json;
}

std::string eventLine(const Assets& assets, const Event& event) {
    return fmt::format("{:>7} {:>9.2f} s  {}\n", event.frame, secondsOf(event.frame),
                       sentenceOf(assets, event));
}

}  // namespace backlot::cli
