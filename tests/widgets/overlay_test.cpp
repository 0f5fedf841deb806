#include "tests/widgets/window_fixture.h"
#include "widgets/viewport/legend.h"
#include "widgets/viewport/world_painter.h"

#include <QTableView>

namespace backlot::ui {
namespace {

class Overlays : public YardTest {
protected:
    Vec3 focus() { return {world().lod.focus.at, 0}; }
};

using testing::ElementsAre;

TEST_F(Overlays, TiersColourVehiclesAndRingTheFocus) {
    lookAt({-60, 0, 0}, 200);
    const Vec3 onRing = focus() - Vec3(0, 40, 0);
    EXPECT_EQ(pixelsNear(onRing, colours::kTiers[0]), 0);
    press(Qt::Key_1);
    EXPECT_GT(pixelsNear(onRing, colours::kTiers[0]), 5);
    EXPECT_GT(pixelsNear(positionOf("car"), colours::kTiers[0]), 5);
    EXPECT_GT(pixelsNear(positionOf("van"), colours::kTiers[1]), 5);
    EXPECT_EQ(pixelsNear(positionOf("van"), colours::kTiers[0]), 0);
    EXPECT_THAT(legendValues(Overlay::Tiers), ElementsAre("2", "1", "1"));
    press(Qt::Key_1);
    EXPECT_EQ(pixelsNear(onRing, colours::kTiers[0]), 0);
}

TEST_F(Overlays, ShapesAndWheelsAreDrawnOnBodiesAndTrailers) {
    goTo(5);
    const Body& trailer = world().realOf(vehicle("rig"))->trailer;
    lookAt(trailer.position - Vec3(4, 0, 0), 40);
    const Vec3 side = trailer.position - Vec3(0, trailer.hull.size.y / 2, 0);
    const Vec3 wheel = side + Vec3(trailer.hull.rearAxle, 0, 0);
    EXPECT_EQ(pixelsNear(side, colours::kTrailerShape) + pixelsNear(wheel, colours::kGreen), 0);
    press(Qt::Key_2);
    EXPECT_GT(pixelsNear(side, colours::kTrailerShape), 0);
    EXPECT_THAT(legendValues(Overlay::Shapes), ElementsAre("2", "1"));
    press(Qt::Key_4);
    EXPECT_GT(pixelsNear(wheel, colours::kGreen), 20);
    EXPECT_THAT(legendValues(Overlay::Wheels), ElementsAre("10", "0", "0", ""));
    const int unselected = pixelsNear(wheel, colours::kFocus, 14);
    session().select(id("rig"));
    EXPECT_GT(pixelsNear(wheel, colours::kFocus, 14), unselected + 10);
}

TEST_F(Overlays, AContactIsDrawnAtItsPoint) {
    session().apply({.actor = "van", .action = Action::Teleport, .target = Place{{-13, -1.75}, {}}});
    session().apply({.actor = "car", .action = Action::Drive, .throttle = 1});
    while (world().physics.contacts.empty() && frame() < 120) {
        goTo(frame() + 1);
    }
    ASSERT_FALSE(world().physics.contacts.empty());
    const Vec3 point = world().physics.contacts.front().point;
    lookAt(point, 40);
    const int before = pixelsNear(point, colours::kRed);
    press(Qt::Key_3);
    EXPECT_GT(pixelsNear(point, colours::kRed), before + 20);
}

TEST_F(Overlays, AnOverturnedCarShowsItsUnderside) {
    const auto roofOf = [&](const World& shown) {
        const Camera camera{.target = positionOf("car"), .distance = 10, .size = {64, 64}};
        std::vector<Colour> pixels(64 * 64);
        const std::vector<std::uint32_t> depths(pixels.size(), 0xFFFFFFFF);
        Canvas canvas(pixels, depths, 64);
        WorldPainter(session().moment().assets).paint(canvas, Projector(camera), shown, {}, true);
        return QColor(pixels[32 * 64 + 30]);
    };
    World overturned = world();
    Body& body = overturned.physics.reals[vehicle("car").real].body;
    body.axes = {body.axes[0], -body.axes[1], -body.axes[2]};
    EXPECT_GT(roofOf(world()).red(), 200);
    EXPECT_LT(roofOf(overturned).red(), 120);
    EXPECT_GT(roofOf(overturned).red(), 50);
}

TEST_F(Overlays, ATrailerIsPickedAndListed) {
    const EntityId trailer = id("rig").as(EntityKind::Trailer);
    for (const bool perspective : {false, true}) {
        lookAt(positionOf("rig"), 60, perspective);
        click(world().findTrailer(trailer)->position + Vec3(0, 0, 2));
        EXPECT_EQ(session().selected(), trailer);
        click(positionOf("rig") + Vec3(2, 0, 2));
        EXPECT_EQ(session().selected(), id("rig"));
    }
    const QModelIndex row = child<QTableView>("entities").model()->index(2, 0);
    EXPECT_EQ(row.data().toString().toStdString(), session().assets().nameOf(trailer));
}

TEST_F(Overlays, ASirenFlashes) {
    lookAt(positionOf("taxi"), 30);
    click(positionOf("taxi"), Qt::RightButton);
    chooseFromContextMenu("siren");
    EXPECT_TRUE(window_.actionTable()["siren"]->isChecked());
    const Vec3 rightLamp = positionOf("taxi") + Vec3(-0.3, -0.4, 0);
    goTo(5);
    EXPECT_GT(colourAt(rightLamp).blue(), colourAt(rightLamp).red() + 80);
    goTo(10);
    EXPECT_LT(colourAt(rightLamp).blue(), colourAt(rightLamp).red());
}

TEST_F(Overlays, DraggingTheFocusIsOneCommandThatChangesTiers) {
    lookAt({-60, 0, 0}, 300);
    const Camera before = viewport().camera();
    drag(Qt::LeftButton, {}, pixelOf(focus()), pixelOf({-140, 20, 0}));
    settle();
    EXPECT_EQ(viewport().camera(), before);
    EXPECT_EQ(session().moment().waiting.size(), 1);
    EXPECT_GT(pixelsNear({-140, 20, 0}, colours::kAmber, 10), 10);
    goTo(2);
    EXPECT_LT(glm::distance(focus(), Vec3(-140, 20, 0)), 1);
    EXPECT_EQ(vehicle("taxi").tier, Tier::Real);
}

TEST_F(Overlays, EscapeCancelsADragOfTheFocus) {
    lookAt({0, 0, 0}, 300);
    QTest::mousePress(&viewport(), Qt::LeftButton, {}, pixelOf(focus()));
    QTest::mouseMove(&viewport(), pixelOf({50, 50, 0}));
    press(Qt::Key_Escape);
    QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, pixelOf({50, 50, 0}));
    settle();
    EXPECT_TRUE(session().moment().waiting.empty());
}

TEST_F(Overlays, TheContextMenuMovesTheFocusOrHasItFollow) {
    lookAt({0, 0, 0}, 200);
    click({30, -40, 0}, Qt::RightButton);
    chooseFromContextMenu("focus_here");
    goTo(1);
    EXPECT_LT(glm::distance(focus(), Vec3(30, -40, 0)), 1);
    click(positionOf("car"), Qt::RightButton);
    chooseFromContextMenu("focus_follows");
    goTo(90);
    EXPECT_LT(glm::distance(focus(), positionOf("car")), 1);
    click(positionOf("car"), Qt::RightButton);
    chooseFromContextMenu("focus_follows");
    goTo(91);
    EXPECT_FALSE(world().lod.focus.follows);
}

TEST_F(Overlays, TheCameraAndTheOverlaysChangeNoHash) {
    goTo(90);
    const Hash unwatched = hashOf(world());
    window_.open(session().document().request, [] {});
    settle();
    press(Qt::Key_1);
    for (Frame next = 30; next <= 90; next += 30) {
        // Even an orbit that starts on the focus leaves it alone.
        lookAt(focus(), 10.0 * next);
        drag(Qt::LeftButton, Qt::AltModifier, pixelOf(focus()), pixelOf(focus()) + QPoint(90, -40));
        ASSERT_TRUE(viewport().camera().perspective);
        drag(Qt::MiddleButton, {}, {300, 300}, {100, 200});
        goTo(next);
    }
    EXPECT_EQ(hashOf(world()), unwatched);
}

}  // namespace
}  // namespace backlot::ui
