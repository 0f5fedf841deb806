#include "tests/widgets/window_fixture.h"
#include "widgets/viewport/backdrop.h"

#include <QMenu>

namespace backlot::ui {
namespace {

using View = WindowTest;

TEST_F(View, AClickPicksAVehicleAUnitOrAJunctionInBothProjections) {
    for (const bool perspective : {false, true}) {
        for (const char* name : {"car", "van", "folk#4", "c"}) {
            lookAt(positionOf(name) + Vec3(7, 4, 0), 60, perspective);
            click(positionOf(name) + Vec3(0, 0, 0.7));
            EXPECT_EQ(session().selected(), id(name)) << name;
        }
        click({20, -15, 0});
        EXPECT_FALSE(session().selected());
    }
}

TEST_F(View, AVehicleCanBePickedFromFar) {
    lookAt({0, 0, 0}, 3000);
    QTest::mouseClick(&viewport(), Qt::LeftButton, {}, pixelOf(positionOf("van")) + QPoint(0, -3));
    EXPECT_EQ(session().selected(), id("van"));
}

TEST_F(View, DragsPanAndOrbitWithoutSelecting) {
    lookAt(positionOf("van"), 100);
    const QPoint grabbed = pixelOf(positionOf("van"));
    drag(Qt::MiddleButton, {}, grabbed, grabbed + QPoint(80, -40));
    EXPECT_LE((pixelOf(positionOf("van")) - grabbed - QPoint(80, -40)).manhattanLength(), 2);

    drag(Qt::LeftButton, Qt::AltModifier, grabbed, grabbed + QPoint(80, -40));
    EXPECT_TRUE(viewport().camera().perspective);
    EXPECT_LT(viewport().camera().pitch, 90);
    EXPECT_FALSE(session().selected());
}

TEST_F(View, KeysFlyWhileTheRightButtonIsHeld) {
    lookAt({0, 0, 0}, 100, true);
    QTest::mousePress(&viewport(), Qt::RightButton);
    QTest::keyPress(&viewport(), Qt::Key_D);
    EXPECT_TRUE(eventually([&] { return viewport().camera().target.x > 1; }));
    QTest::mouseRelease(&viewport(), Qt::RightButton);
    EXPECT_EQ(window_.findChild<QMenu*>("contextMenu"), nullptr);
}

TEST_F(View, TheCameraFramesAndFollowsTheSelection) {
    session().select(id("car"));
    press(Qt::Key_F);
    EXPECT_LT(glm::distance(viewport().camera().target, positionOf("car")), 1e-6);
    press(Qt::Key_F, Qt::ShiftModifier);
    goTo(60);
    EXPECT_EQ(viewport().camera().target, positionOf("car"));
    drag(Qt::LeftButton, {}, {50, 50}, {90, 90});
    EXPECT_FALSE(viewport().following());
}

TEST_F(View, WhatMovesIsDrawnWhereItIsAndLeavesNoTrace) {
    lookAt(positionOf("car"), 60);
    const Vec3 start = positionOf("car") - Vec3(0.4, 0, 0);
    const QColor roof = colourAt(start);
    goTo(150);
    const QColor road = colourAt(start);
    EXPECT_GT(roof.lightness(), road.lightness() + 50);
    EXPECT_EQ(road, colourAt(start - Vec3(3, 0, 0)));
    goTo(0);
    EXPECT_EQ(colourAt(start), roof);
}

TEST_F(View, ABuildingHidesAVehicleBehindIt) {
    const Vec3 behindHall(-40, -16, 1);
    viewport().setCamera({.target = behindHall, .distance = 90, .pitch = 25, .perspective = true});
    const QColor hall = colourAt(behindHall);
    session().apply({.actor = "van", .action = Action::Teleport, .target = Place{Vec2(behindHall), {}}});
    goTo(1);
    ASSERT_LT(glm::distance(Vec2(positionOf("van")), Vec2(behindHall)), 0.5);
    EXPECT_EQ(colourAt(behindHall), hall);
}

TEST_F(View, TheNavmeshCoversOpenGroundButNoRoof) {
    lookAt({-20, -20, 0}, 150);
    press(Qt::Key_G);
    const Vec3 grass(23, -41, 0);
    const Vec3 roof(-40, -35, 0);
    const QColor bareGrass = colourAt(grass);
    const QColor bareRoof = colourAt(roof);
    press(Qt::Key_N);
    EXPECT_TRUE(eventually([&] { return colourAt(grass).green() > bareGrass.green() + 20; }));
    EXPECT_EQ(colourAt(roof), bareRoof);
}

TEST_F(View, AnOrderInThePastRewritesTheFuture) {
    goTo(200);
    goTo(10);
    lookAt(positionOf("van"), 80);
    click(positionOf("van"), Qt::RightButton);
    chooseFromContextMenu("teleport");
    click({-55, 40, 0});
    settle();
    EXPECT_EQ(session().moment().furthest, 10);
    EXPECT_EQ(session().selected(), id("van"));
    goTo(11);
    EXPECT_LT(glm::distance(positionOf("van"), Vec3(-55, 40, 0)), 0.5);
}

TEST_F(View, EscapeCancelsAnOrderBeforeItDeselects) {
    session().select(id("van"));
    window_.actionTable()["go_to"]->trigger();
    press(Qt::Key_Escape);
    EXPECT_EQ(session().selected(), id("van"));
    click({20, -15, 0});
    settle();
    EXPECT_EQ(session().moment().rewrites, 0);
}

// Real graphics cards take the multisampled route.
TEST_F(View, MultisamplingAndRefiningChangeOnlyEdges) {
    const Camera camera{.distance = 150, .heading = 60, .perspective = true, .size = {320, 200}};
    const auto render = [&](Multisampling mode, bool refined) {
        Backdrop backdrop(LevelRenderer::create(mode).value());
        backdrop.show(camera, 1, {session().document().mesh}, false);
        EXPECT_FALSE(backdrop.show(camera, 1, {session().document().mesh}, false));
        while (refined && backdrop.canRefine()) {
            backdrop.refine();
        }
        return backdrop.picture();
    };
    const Picture plain = render(Multisampling::OnHardware, false);
    const ScreenPoint roof = Projector(camera).project({-40, -35, 20});
    const auto onRoof = static_cast<std::size_t>(roof.y) * 320 + static_cast<std::size_t>(roof.x);
    for (const Picture& smooth :
         {render(Multisampling::Always, false), render(Multisampling::OnHardware, true)}) {
        std::size_t differing = 0;
        for (std::size_t i = 0; i < plain.colours.size(); ++i) {
            differing += smooth.colours[i] != plain.colours[i] ? 1 : 0;
        }
        EXPECT_GT(differing, 100);
        EXPECT_LT(differing, plain.colours.size() / 4);
        EXPECT_NEAR((smooth.depths.at(onRoof) >> 8) * 0x1p-24, roof.depth, 0.002);
    }
}

}  // namespace
}  // namespace backlot::ui
