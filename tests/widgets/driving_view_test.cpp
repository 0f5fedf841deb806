#include "tests/widgets/window_fixture.h"
#include "widgets/driving/task_diagram.h"
#include "widgets/report/report_view.h"
#include "widgets/viewport/legend.h"

namespace backlot::ui {
namespace {

using testing::HasSubstr;

/// "car" overtakes "parked", "follower" follows "slow", and "rambler" steers round "rock" on open ground.
class DrivingView : public WindowTest {
protected:
    const char* scene() const override {
        return R"({"format": "backlot-scene", "version": 1, "ground": [[-250, -90], [250, 90]],
            "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}, {"id": "a", "at": [-200, -50]}, {"id": "b", "at": [200, -50]}],
            "roads": [{"id": "main", "from": "w", "to": "e"}, {"id": "back", "from": "a", "to": "b", "backward": 0}],
            "vehicles": [{"id": "car", "at": [-40, -1.75], "speed": 8}, {"id": "parked", "at": [0, -1.75]},
                         {"id": "follower", "at": [-40, -50], "speed": 5}, {"id": "slow", "at": [-26, -50], "speed": 5},
                         {"id": "rambler", "at": [-20, 60]}, {"id": "rock", "at": [-4, 60]}],
            "script": [{"actor": "car", "do": "cruise"}, {"actor": "follower", "do": "cruise"}, {"actor": "slow", "do": "cruise", "speed": 5},
                       {"actor": "rambler", "do": "go_to", "target": [20, 60]}]})";
    }

    void select(std::string_view name) {
        session().select(id(name));
        settle();
    }

    TaskDiagram& diagram() { return *static_cast<TaskDiagram*>(&child<QWidget>("taskDiagram")); }
    ReportView& report() { return *static_cast<ReportView*>(&child<QWidget>("drivingReport")); }
};

TEST_F(DrivingView, ShowsTheTasksTheirStatesAndWhoLimitsTheSpeed) {
    goTo(90);
    press(Qt::Key_T, Qt::ControlModifier);
    select("follower");
    EXPECT_EQ(diagram().accessibleDescription(), "Route owner: Cruise");
    QTest::mouseClick(&diagram(), Qt::LeftButton, {}, diagram().pointOfLayer(1));
    EXPECT_EQ(diagram().accessibleDescription(), "Avoidance: Go to point");
    const std::string text = report().accessibleDescription().toStdString();
    EXPECT_THAT(text, HasSubstr("Route owner: 13.9 m/s\n"));
    EXPECT_THAT(text, testing::ContainsRegex("Avoidance: [45].* m/s, the limiter"));

    QTest::mouseClick(report().viewport(), Qt::LeftButton, {}, report().pointOfLink(id("slow")).value());
    settle();
    EXPECT_EQ(session().selected(), id("slow"));
    EXPECT_THAT(report().accessibleDescription().toStdString(), HasSubstr("Order: 5 m/s, the limiter"));
}

TEST_F(DrivingView, OverlaysShowAPassALeaderAndScoredDirections) {
    goTo(75);
    lookAt({-10, 5, 0}, 190);
    const Vec3 besideParked(0, 0.75, 0);
    const Vec3 betweenTheTwo = (positionOf("follower") + positionOf("slow")) / 2.0;
    EXPECT_EQ(pixelsNear(besideParked, colours::kSelection) + pixelsNear(betweenTheTwo, colours::kGreen), 0);
    press(Qt::Key_8);
    EXPECT_GT(pixelsNear(besideParked, colours::kSelection), 5);
    EXPECT_EQ(legendValues(Overlay::Reservations)[1], "1");
    press(Qt::Key_7);
    EXPECT_GT(pixelsNear(betweenTheTwo, colours::kGreen), 5);
    EXPECT_GT(pixelsNear(positionOf("rock") - Vec3(3, 0, 0), colours::kRed, 14), 5);
    const int without = pixelsNear(vehicle("slow").pointAhead(2.6), colours::kFocus, 4);
    press(Qt::Key_6);
    EXPECT_GT(pixelsNear(vehicle("slow").pointAhead(2.6), colours::kFocus, 4), without);
}

TEST_F(DrivingView, MenusCloseARoadUnloadARegionAndGiveATimedAction) {
    lookAt({100, 20, 0}, 260);
    const auto trigger = [&](const char* action) { window_.findChild<QAction*>(action)->trigger(); };
    trigger("close_road");
    click({100, 1, 0});
    trigger("unload_region");
    click({100, 40, 0});
    select("slow");
    trigger("timed_brake");
    goTo(45);
    EXPECT_THAT(world().driving.closedRoads, testing::ElementsAre(0));
    EXPECT_TRUE(viewport().shows(Overlay::Regions));
    EXPECT_THAT(legendValues(Overlay::Regions), testing::ElementsAre("0", "0", "1"));
    EXPECT_GT(pixelsNear({100, 1, 0}, colours::kRed), 3);
    EXPECT_LT(vehicle("slow").speed, 0.1);
    goTo(0);
    EXPECT_THAT(world().driving.closedRoads, testing::IsEmpty());
}

}  // namespace
}  // namespace backlot::ui
