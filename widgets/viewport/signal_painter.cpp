#include "widgets/viewport/signal_painter.h"

namespace backlot::ui {
namespace {

/// The most permissive of the signals of a lane's turns.
Signal signalOf(const Map& map, const Junction& junction, const Lane& lane, Frame frame) {
    Signal best = Signal::Red;
    for (LaneIndex turn = lane.firstNext; turn < lane.firstNext + lane.nextCount; ++turn) {
        best = std::min(best, junction.signalAt(map.lanes[turn].signalGroup, frame));
    }
    return best;
}

void paintStopLight(Canvas& canvas, const Projector& view, const Lane& lane, Signal signal) {
    const Vec3 end = lane.pointAt(lane.length) + Vec3(0, 0, 0.1);
    const float scale = view.project(end).scale;
    const Vec2 ahead = lane.directionAt(lane.length);
    const double thickness = std::max(0.55, 2.0 / std::max(scale, 0.1F));
    const auto at = [&](double across, double along) {
        const Vec2 offset = leftOf(ahead) * (across * lane.width / 2) + ahead * (0.15 + along * thickness);
        return view.project(end + Vec3(offset, 0));
    };
    const auto bar = [&](double from, double to) {
        canvas.polygon(std::array{at(from, 0), at(to, 0), at(to, 1), at(from, 1)}, colourOf(signal));
    };
    switch (signal) {
    case Signal::Red:
        bar(-0.92, 0.92);
        break;
    case Signal::Amber:
        bar(-0.92, -0.2);
        bar(0.2, 0.92);
        break;
    case Signal::Green:
        canvas.polygon(std::array{at(-0.75, 0), at(0.75, 0), at(0, 2)}, colourOf(signal));
        break;
    }
}

}  // namespace

Colour colourOf(Signal signal) {
    constexpr Colour kBySignal[] = {colours::kGreen, colours::kAmber, colours::kRed};
    return kBySignal[static_cast<std::size_t>(signal)];
}

void paintStopLights(Canvas& canvas, const Projector& view, const Map& map, const Junction& junction,
                     Frame frame) {
    for (const Arm& arm : junction.arms) {
        for (const LaneIndex index : arm.in) {
            const Lane& lane = map.lanes[index];
            paintStopLight(canvas, view, lane, signalOf(map, junction, lane, frame));
        }
    }
}

Vec3 signalPostAt(const Map& map, const Arm& arm) {
    const Lane& lane = map.lanes[arm.in.front()];
    const double side = map.authored.driveOn == DrivingSide::Right ? -1 : 1;
    return lane.pointAt(lane.length) +
           Vec3(leftOf(lane.directionAt(lane.length)) * (side * (lane.width / 2 + 0.5)), 0);
}

void paintSignalPost(Canvas& canvas, const Projector& view, const Map& map, const Junction& junction,
                     const Arm& arm, Frame frame) {
    const Vec3 foot = signalPostAt(map, arm);
    const auto at = [&](double height) { return view.project(foot + Vec3(0, 0, height)); };
    const float scale = at(3).scale;
    canvas.line(at(0), at(2.9), 0.13F * scale, 0xFF9AA1AB);
    canvas.line(at(2.8), at(4.5), 0.56F * scale, colours::kInk);
    const Signal shown = signalOf(map, junction, map.lanes[arm.in.front()], frame);
    for (const Signal lamp : {Signal::Green, Signal::Amber, Signal::Red}) {
        const ScreenPoint centre = at(3.13 + 0.52 * static_cast<int>(lamp));
        if (lamp == shown) {
            canvas.disc(centre, 0.42F * scale, withAlpha(colourOf(lamp), 0x40));
        }
        canvas.disc(centre, 0.19F * scale, shaded(colourOf(lamp), lamp == shown ? 1 : 0.22));
    }
}

}  // namespace backlot::ui
