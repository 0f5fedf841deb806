#include "core/driving/drive_context.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

// Only the control writer can make a pen, and no task can reach the controls without one.
static_assert(!std::is_default_constructible_v<ControlPen>);
static_assert(std::is_const_v<std::remove_reference_t<decltype(DriveContext::vehicle)>>);

constexpr TaskOwner owner(TaskSource source, std::uint8_t priority) {
    return {.priority = priority, .source = source};
}

TEST(Slots, OnlyAStrictlyHigherPriorityPreEmpts) {
    using enum TaskSource;
    EXPECT_EQ(arbitrate(owner(Script, 5), owner(Event, 6)), Ruling::PreEmpts);
    EXPECT_EQ(arbitrate(owner(Event, 5), owner(Script, 4)), Ruling::Waits);
    EXPECT_EQ(arbitrate(owner(Traffic, 0), owner(Script, 0)), Ruling::Replaces);
    EXPECT_EQ(arbitrate(owner(Event, 5), owner(Script, 5)), Ruling::Refused);
    EXPECT_EQ(arbitrate(owner(Script, 5), owner(Event, 5)), Ruling::Refused);
}

const std::string kFollowedCar =
    kStraight + R"("focus": {"follow": "car"}, "vehicles": [{"id": "car", "at": [-200, -1.75], "speed": 10}],
    "script": [{"actor": "car", "do": "go_to", "target": [100, -1.75]}])";

/// "car" is on its way, and has just been struck from behind.
class Struck : public testing::Test {
protected:
    Struck() {
        EXPECT_TRUE(play.runUntil("car.tasks.root == recover", 5));
        play.order({.actor = "rammer", .action = Action::Release});
    }

    Play play{kStraight + R"("lod": {"tier": "real"},
        "vehicles": [{"id": "car", "at": [-200, -1.75]}, {"id": "rammer", "at": [-220, -1.75], "speed": 12}],
        "script": [{"actor": "car", "do": "go_to", "target": [-100, -1.75], "speed": 5}, {"actor": "rammer", "do": "drive"}])"};
};

TEST_F(Struck, AnEventTaskPreEmptsTheOrderWhichThenResumes) {
    EXPECT_TRUE(play.holds("car.tasks.slot_1_source == event and car.tasks.slot_2_task == go_to and "
                           "car.tasks.slot_2_lifecycle == suspended"));
    EXPECT_TRUE(play.holds("car.authority.owner_priority == 100 and car.stop.source == parent"));
    EXPECT_THAT(play.status("car"), HasSubstr("collides with rammer"));
    EXPECT_TRUE(play.runUntil("car.x > -100.5 and car.tasks.depth == 0", 40));
    EXPECT_TRUE(play.reported(Why::PreEmpted) && play.reported(Why::Recovered) &&
                play.reported(Why::Resumed));
}

TEST_F(Struck, ANewOrderWaitsInItsSlotAndReplacesTheOld) {
    play.order(goTo("car", {-150, -1.75}));
    EXPECT_TRUE(play.holds("car.tasks.root == recover and car.tasks.slot_2_lifecycle == waiting and not "
                           "car.tasks.slot_3_tag > 0"));
    EXPECT_TRUE(play.reported(Why::WaitsInSlot));
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 40));
    EXPECT_NEAR(play.number("car.x"), -150, 0.5);
}

TEST_F(Struck, AnOrderOfEqualPriorityIsRefusedAndAHigherOneAbortsTheEventTask) {
    play.order({.actor = "car", .action = Action::Cruise, .priority = 100});
    EXPECT_TRUE(play.reported(Why::SlotTaken));
    EXPECT_TRUE(play.holds("car.tasks.slot_2_task == go_to"));
    play.order({.actor = "car", .action = Action::Cruise, .priority = 101});
    EXPECT_TRUE(play.reported(Why::AbortedForHigher));
    EXPECT_TRUE(play.holds("car.tasks.root == route_owner and not car.tasks.slot_2_tag > 0"));
}

TEST_F(Struck, APersonOfLowerPriorityIsRefusedByNameUntilTheEventIsOver) {
    play.order({.actor = "car", .action = Action::Drive, .priority = 10, .throttle = 1});
    EXPECT_TRUE(play.holds("car.authority.answer_by_hand == outranked and car.controls.throttle == 0"));
    EXPECT_EQ(sentenceOf(*play.assets, play.eventsFor(Why::Outranked).at(0)),
              "car refuses controls of priority 10: their owner has 100");
    EXPECT_TRUE(play.runUntil("car.authority.answer_by_hand == accepted and car.controls.throttle == 1", 10));
}

TEST(Slots, OncomingTrafficStopsForASirenAndThenGoesOn) {
    Play play(
        kStraight +
        R"("vehicles": [{"id": "patrol", "type": "police", "at": [150, 1.75], "heading": 180, "speed": 13},
                                         {"id": "car", "at": [-50, -1.75], "speed": 8}],
        "script": [{"actor": "patrol", "do": "cruise"}, {"actor": "patrol", "do": "siren_on"}, {"actor": "car", "do": "cruise", "speed": 8}])");
    EXPECT_TRUE(play.runUntil("car.tasks.root == heed_siren and car.speed < 0.1", 15));
    EXPECT_THAT(play.status("car"), HasSubstr("pulls over for the siren of patrol"));
    EXPECT_TRUE(play.runUntil("car.speed > 7 and car.x > patrol.x", 15));
    expectOrderly(play);
}

TEST(Authority, APersonTakesTheWheelAndTheOrderResumesFromWhereTheyLeaveIt) {
    Play play(kFollowedCar);
    play.run(1);
    EXPECT_EQ(play.number("car.authority.serial"), 1);
    play.order({.actor = "car", .action = Action::Drive, .steer = -0.1, .throttle = 1, .brake = 0.1});
    EXPECT_TRUE(play.holds(
        "car.authority.serial == 3 and car.authority.owner_priority == 200 and car.controls.throttle == 0"));
    EXPECT_EQ(play.status("car"), "car is driven by a person");
    ASSERT_TRUE(play.runUntil("car.y < -5", 3));
    play.order({.actor = "car", .action = Action::Drive, .brake = 1});
    ASSERT_TRUE(play.runUntil("car.speed == 0", 3));
    play.order({.actor = "car", .action = Action::Drive, .throttle = 0.5, .reverse = true});
    EXPECT_TRUE(play.runUntil("car.speed < -2", 2));
    EXPECT_EQ(play.number("car.authority.serial"), 3);

    play.order({.actor = "car", .action = Action::Release});
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 60));
    EXPECT_NEAR(play.number("car.x"), 100, 0.5);
    EXPECT_NEAR(play.number("car.y"), -1.75, 0.1);
    EXPECT_TRUE(play.runUntil("car.authority.serial == 6 and car.authority.owner_source == none", 1));
}

TEST(Authority, WithoutADriverOrWithBadNumbersControlsAreRefusedAndTheCarStops) {
    for (const Command& fault : {Command{.actor = "car", .action = Action::RemoveDriver},
                                 Command{.actor = "car", .action = Action::Drive, .steer = std::nan("")}}) {
        Play play(kFollowedCar);
        play.run(1);
        play.order(fault);
        EXPECT_TRUE(play.runUntil(
            "car.speed == 0 and car.authority.serial == 2 and car.boundary_failure.missing_source", 3));
        const bool empty = fault.action == Action::RemoveDriver;
        EXPECT_EQ(play.status("car"), empty ? "car takes no controls: it has no driver"
                                            : "car refuses controls that are not numbers");
        EXPECT_EQ(play.eventsFor(empty ? Why::NoDriver : Why::ControlsNotFinite).size(), 1);
    }
}

}  // namespace
}  // namespace backlot::test
