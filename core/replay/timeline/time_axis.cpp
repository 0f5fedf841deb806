#include "core/replay/timeline/time_axis.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot {
namespace {

constexpr Frame kSecond = kFramesPerSecond;
constexpr Frame kMinute = 60 * kSecond;
constexpr Frame kHour = 60 * kMinute;
constexpr double kFewestFrames = 8;
constexpr double kMostFrames = 24 * kHour;

struct Interval {
    Frame major;
    Frame minor;
};

constexpr Interval kIntervals[] = {{1, 1},
                                   {5, 1},
                                   {15, 5},
                                   {kSecond, 5},
                                   {2 * kSecond, 15},
                                   {5 * kSecond, kSecond},
                                   {10 * kSecond, 2 * kSecond},
                                   {30 * kSecond, 5 * kSecond},
                                   {kMinute, 10 * kSecond},
                                   {2 * kMinute, 30 * kSecond},
                                   {5 * kMinute, kMinute},
                                   {10 * kMinute, 2 * kMinute},
                                   {30 * kMinute, 5 * kMinute},
                                   {kHour, 10 * kMinute},
                                   {6 * kHour, kHour}};

std::string wholeSeconds(Frame frame) {
    const int seconds = frame % kMinute / kSecond;
    return frame < kHour ? fmt::format("{}:{:02}", frame / kMinute, seconds)
                         : fmt::format("{}:{:02}:{:02}", frame / kHour, frame % kHour / kMinute, seconds);
}

}  // namespace

void TimeAxis::zoomAt(double x, double factor) {
    const double anchor = frameOf(x);
    frames = std::clamp(frames * factor, kFewestFrames, kMostFrames);
    first = std::max(anchor - x * frames / width, 0.0);
}

void TimeAxis::scrollBy(double pixels) {
    first = std::max(frameOf(pixels), 0.0);
}

void TimeAxis::reveal(Frame frame) {
    if (frame < first || frame > first + frames) {
        first = std::max(frame - frames * (frame < first ? 0.75 : 0.25), 0.0);
    }
}

void TimeAxis::fit(Frame last) {
    first = 0;
    frames = std::clamp(last * 1.15, 10.0 * kSecond, kMostFrames);
}

std::vector<Tick> ticksOf(const TimeAxis& axis, double spacing) {
    const Interval interval =
        *std::find_if(std::begin(kIntervals), std::end(kIntervals) - 1,
                      [&](Interval each) { return each.major * axis.width / axis.frames >= spacing; });
    std::vector<Tick> ticks;
    const Frame start = static_cast<Frame>(axis.first) / interval.major * interval.major;
    for (Frame frame = start; frame <= axis.first + axis.frames; frame += interval.minor) {
        Tick& tick = ticks.emplace_back(Tick{frame, {}});
        if (frame % interval.major == 0) {
            tick.label = frame % kSecond == 0 ? wholeSeconds(frame) : fmt::format("f {}", frame);
        }
    }
    return ticks;
}

std::string clockText(Frame frame) {
    return fmt::format("{}.{:02}", wholeSeconds(frame), std::lround(frame % kSecond * 100.0 / kSecond));
}

}  // namespace backlot
