// The camera, the canvas and the timeline's layout, which need no window.

#include "core/base/random.h"
#include "core/replay/timeline/tracks.h"
#include "widgets/viewport/canvas.h"

#include <gtest/gtest.h>

namespace backlot::ui {
namespace {

constexpr EntityId kCar(EntityKind::Vehicle, 0, 1);

Camera anyCamera(Random& random) {
    return {.target = {random.between(-9e4, 9e4), random.between(-9e4, 9e4), 0},
            .distance = random.between(20, 3000),
            .heading = random.between(0, 360),
            .pitch = random.between(35, 90),
            .perspective = random.below(2) == 0,
            .size = {1200, 700}};
}

Vec2 anyPixel(Random& random) {
    return {random.between(0, 1200), random.between(0, 700)};
}

double missOf(const Camera& camera, Vec3 point, Vec2 pixel) {
    const ScreenPoint seen = Projector(camera).project(point);
    return glm::distance(Vec2(seen.x, seen.y), pixel);
}

TEST(Camera, TheGroundStaysUnderTheCursorAsItZoomsAndPans) {
    Random random(1, {}, 0, "test");
    for (int i = 0; i < 500; ++i) {
        Camera camera = anyCamera(random);
        const Vec2 pixel = anyPixel(random);
        const Vec3 ground = camera.groundAt(pixel);
        camera.zoomAt(pixel, random.between(0.01, 5));
        EXPECT_LT(missOf(camera, ground, pixel), 0.01);
        const Vec2 elsewhere = anyPixel(random);
        camera.pan(pixel, elsewhere);
        EXPECT_LT(missOf(camera, ground, elsewhere), 0.01);
    }
}

TEST(Camera, OpenGlAndTheCanvasAgreeFarFromTheOrigin) {
    Random random(2, {}, 0, "test");
    for (int i = 0; i < 500; ++i) {
        const Camera camera = anyCamera(random);
        const Projector view(camera);
        const Vec2 pixel = anyPixel(random);
        const Vec3 point = camera.groundAt(pixel);
        const Vec3f offset(point - camera.target);
        const std::array<float, 16> m = view.matrix(camera.target, {0, 0});
        const auto clip = [&](int row) {
            return m[row] * offset.x + m[4 + row] * offset.y + m[8 + row] * offset.z + m[12 + row];
        };
        EXPECT_NEAR((clip(0) / clip(3) + 1) * 600, pixel.x, 0.01);
        EXPECT_NEAR((clip(1) / clip(3) + 1) * 350, pixel.y, 0.01);
        EXPECT_GT((clip(2) / clip(3) + 1) / 2, view.project(point).depth);
        EXPECT_TRUE(view.sees({Vec2(point), Vec2(point)}, 0, 0));
        const Vec2 outside(camera.groundAt({-20, pixel.y}));
        EXPECT_FALSE(view.sees({outside, outside}, 0, 0));
    }
}

TEST(Camera, LookingRoundKeepsTheEyeStill) {
    Camera camera{.perspective = true, .size = {800, 600}};
    const Vec3 eye = Projector(camera).eye;
    camera.look({120, -60});
    EXPECT_LT(glm::distance(Projector(camera).eye, eye), 1e-9);
    EXPECT_LT(camera.heading, 90);
}

TEST(Canvas, ShapesCoverTheirAreaAndRespectDepthAndEdges) {
    constexpr int kSide = 40;
    const std::vector<std::uint32_t> depths(kSide * kSide, 0x80000000);
    const auto areaOf = [&](const std::function<void(Canvas&)>& draw) {
        std::vector<Colour> pixels(depths.size(), 0);
        Canvas canvas(pixels, depths, kSide);
        draw(canvas);
        double area = 0;
        std::ranges::for_each(pixels, [&](Colour pixel) { area += (pixel & 0xFF) / 255.0; });
        return area;
    };
    const auto at = [](float x, float y, float depth = 0.25F) { return ScreenPoint{x, y, depth, 1}; };
    constexpr Colour kWhite = 0xFFFFFFFF;
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.line(at(5.3F, 6), at(29.3F, 24), 4, kWhite); }), 30 * 4, 2);
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.line(at(-900, 9.4F), at(900, 9.4F), 3, kWhite); }), kSide * 3, 1);
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.disc(at(20.2F, 19.7F), 8, kWhite); }), kPi * 64, 4);
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.disc(at(0, 0), 8, kWhite); }), kPi * 16, 1);
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.splat(at(7.7F, 3.2F), 0.8F, kWhite); }), 0.8, 0.05);
    EXPECT_NEAR(areaOf([&](Canvas& c) { c.line(at(0, 9, 0), at(40, 9, 1), 2, kWhite); }), kSide, 1);
}

TEST(Tracks, SpansFollowOneEntitysEventsAsTheLogGrows) {
    EventLog log;
    EntityTracks tracks(kCar);
    log.append(
        std::vector<Event>{{.frame = 1, .kind = EventKind::TaskStarted, .who = kCar},
                           {.frame = 1, .kind = EventKind::TaskStarted, .layer = 1, .who = kCar},
                           {.frame = 5, .kind = EventKind::Transition, .who = {EntityKind::Vehicle, 0, 2}}});
    tracks.update(log);
    EXPECT_EQ(tracks.layers().at(0).at(0).end, Span::kOpen);

    log.append(
        std::vector<Event>{{.frame = 9, .kind = EventKind::Transition, .layer = 1, .state = 2, .who = kCar},
                           {.frame = 12, .kind = EventKind::Refusal, .who = kCar},
                           {.frame = 20, .kind = EventKind::Removed, .who = kCar}});
    tracks.update(log);
    const std::vector<Span>& lower = tracks.layers().at(1);
    ASSERT_EQ(lower.size(), 2);
    EXPECT_EQ(std::tuple(lower[0].end, lower[0].endedBy), std::tuple(9, 3));
    EXPECT_EQ(std::tuple(lower[1].begin, lower[1].end, lower[1].state), std::tuple(9, 20, 2));
    EXPECT_EQ(tracks.layers()[0].at(0).end, 20);
    EXPECT_EQ(tracks.marks().at(0).frame, 12);
    EXPECT_EQ(tracks.changeAfter(1), 9);
    EXPECT_EQ(tracks.changeBefore(1), std::nullopt);
}

TEST(Tracks, FoldingLosesNoSpanAndIsBoundedByTheWidth) {
    Random random(3, {}, 0, "test");
    std::vector<Span> spans;
    for (Frame frame = 0; spans.size() < 1'000'000; frame = spans.back().end) {
        const Frame length = spans.size() % 100'000 == 7 ? 90'000 : static_cast<Frame>(random.below(3));
        spans.push_back({frame, frame + length});
    }
    const Frame last = spans.back().end;
    const std::vector<Bar> bars = fold(spans, {-1, last + 2.0, 800}, last);
    EXPECT_EQ(std::ranges::count(bars, 1, &Bar::count), 10);
    EXPECT_LT(bars.size(), 800 / 3);
    std::size_t next = 0;
    for (const Bar& bar : bars) {
        EXPECT_EQ(bar.first, next);
        next += bar.count;
    }
    EXPECT_EQ(next, spans.size());
}

TEST(Tracks, SignalSpansAgreeWithTheSignalsOnEveryFrame) {
    const Junction junction{.phases = {{1, 300, 90, 30}, {2, 150, 90, 30}}, .cycleOffset = 77};
    for (const Frame from : {0, 313, 5000}) {
        Frame frame = from;
        for (const Span& span : signalSpans(junction, 1, from, from + 2000)) {
            EXPECT_EQ(std::max(span.begin, from), frame);
            for (; frame < span.end; ++frame) {
                ASSERT_EQ(static_cast<Signal>(span.state), junction.signalAt(1, frame));
            }
        }
        EXPECT_GT(frame, from + 2000);
    }
}

TEST(TimeAxis, ZoomsFromHoursToFramesWithLabelsThatNeverCrowd) {
    TimeAxis axis{0, 2 * 3600 * kFramesPerSecond, 900};
    const double anchor = axis.frameOf(500);
    for (int i = 0; i < 40; ++i) {
        axis.zoomAt(500, 0.7);
        EXPECT_NEAR(axis.frameOf(500), anchor, 1e-6);
        std::vector<Tick> labelled = ticksOf(axis, 70);
        std::erase_if(labelled, [](const Tick& tick) { return tick.label.empty(); });
        ASSERT_GE(labelled.size(), 2);
        EXPECT_GE(axis.xOf(labelled[1].frame) - axis.xOf(labelled[0].frame), 69.99);
    }
    EXPECT_GT(axis.xOf(1) - axis.xOf(0), 50);
    EXPECT_EQ(clockText(1956), "1:05.20");
    EXPECT_EQ(clockText(3600 * 30 + 29), "1:00:00.97");
}

}  // namespace
}  // namespace backlot::ui
