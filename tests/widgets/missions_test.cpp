#include "tests/widgets/designer_fixture.h"

#include <QMenu>

namespace backlot::ui {
namespace {

using testing::HasSubstr;

class MissionOrders : public DesignerTest {
protected:
    const char* scene() const override {
        return R"({"format": "backlot-scene", "version": 1,
            "nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [600, 0]}], "roads": [{"id": "main", "from": "w", "to": "e"}],
            "peds": [{"id": "thief"}],
            "vehicles": [{"id": "patrol", "type": "police", "at": [-20, -1.75]}, {"id": "car", "at": [10, -1.75], "driver": "thief"},
                         {"id": "chopper", "type": "helicopter", "at": [0, 20]}]})";
    }

    /// Right-clicks a vehicle, and chooses from a submenu. False if the order is not offered.
    bool order(std::string_view vehicle, const char* action) {
        goTo(std::max(frame(), 1));
        lookAt({0, 0, 0}, 90);
        click(positionOf(vehicle), Qt::RightButton);
        auto& menu = *window_.findChildren<QMenu*>("contextMenu").last();
        bool offered = false;
        for (const QMenu* submenu : menu.findChildren<QMenu*>()) {
            for (QAction* listed : submenu->actions()) {
                if (listed->objectName() == action) {
                    offered = true;
                    menu.hide();
                    listed->trigger();
                }
            }
        }
        menu.close();
        settle();
        return offered;
    }
};

TEST_F(MissionOrders, EachTacticIsGivenByAClickOnItsTarget) {
    for (const auto& [action, task] : {std::pair("follow_target", "follow"),
                                       {"pursue", "pursue"},
                                       {"ram", "ram"},
                                       {"block", "block"},
                                       {"pull_alongside", "pull_alongside"},
                                       {"pull_in_front", "pull_alongside"},
                                       {"police", "police"},
                                       {"approach", "approach"}}) {
        ASSERT_TRUE(order("patrol", action)) << action;
        click(positionOf("car"));
        goTo(frame() + 2);
        EXPECT_TRUE(holds(std::string("patrol.mission.quarry == \"car\" and patrol.tasks.root == ") + task))
            << action;
    }
}

TEST_F(MissionOrders, ManoeuvresAreOfferedOnlyToWhatHasWheels) {
    for (const char* action : {"pull_over", "drop_off"}) {
        ASSERT_TRUE(order("car", action));
        goTo(frame() + 2);
        EXPECT_TRUE(holds(std::string("car.tasks.root == ") + action));
        EXPECT_FALSE(order("chopper", action));
    }
    EXPECT_TRUE(order("chopper", "follow_target"));
}

TEST_F(MissionOrders, ASpaceIsChosenByTwoClicksAndDrawnWithTheWayIntoIt) {
    ASSERT_TRUE(order("patrol", "park_facing"));
    click({-12, 12, 0});
    click({-12, 25, 0});
    goTo(frame() + 30);
    EXPECT_TRUE(holds("patrol.park.heading > 88 and patrol.park.heading < 92"));
    EXPECT_GT(pixelsNear({-12, 12, 0}, colours::kAmber, 40), 30);
    goTo(frame() + 40 * kFramesPerSecond);
    EXPECT_LT(glm::distance(Vec2(positionOf("patrol")), Vec2(-12, 12)), 0.4);
}

TEST_F(MissionOrders, TheDrivingViewShowsWhatThePoliceRejectedAsTheWantedLevelRises) {
    ASSERT_TRUE(order("patrol", "police"));
    click(positionOf("car"));
    ASSERT_TRUE(order("car", "wanted_2"));
    goTo(frame() + 3);
    click(positionOf("patrol"));
    key(Qt::Key_T, Qt::ControlModifier);
    EXPECT_THAT(report("drivingReport"), HasSubstr("Block: needs wanted level 3, and car has 2"));
    EXPECT_THAT(report("drivingReport"), HasSubstr("Ram chooses"));
}

}  // namespace
}  // namespace backlot::ui
