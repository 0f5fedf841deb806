#include "core/editing/commands.h"
#include "tests/editing/desk.h"
#include "tests/support/play.h"

namespace backlot::edit {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kYard = R"(
    "ground": [[-100, -100], [100, 100]],
    "buildings": [{"id": "hq", "outline": [[20, 20], [60, 20], [60, 40], [20, 40]]}],
    "vehicles": [{"id": "car", "at": [0, 0], "driver": "ann", "passengers": ["bob"]}],
    "peds": [{"id": "ann"}, {"id": "bob"}, {"id": "cy", "at": [-10, 5]}],
    "player": "ann",
    "script": [{"time": 1, "actor": "cy", "do": "enter", "vehicle": "car", "seat": 3},
               {"time": 20, "actor": "bob", "do": "exit"}])";

class Peds : public Desk {
protected:
    Peds() {
        open(kYard);
        editor.setTool(ToolKind::Select);
    }

    const backlot::Setup& setup() const { return editor.scene().setup; }
    const PedSetup& ped(std::string_view id) const { return *findById(setup().peds, id); }
};

TEST_F(Peds, AClickStandsOneOnTheGroundOrSeatsItUntilTheVehicleIsFull) {
    draw(ToolKind::Ped, {{-20.3, 7.1}, {0, 0}, {0, 0}});
    EXPECT_EQ(ped("ped_1").at->at, Vec2(-20.3, 7.1));
    EXPECT_THAT(setup().vehicles[0].passengers, ElementsAre("bob", "ped_2", "ped_3"));
    click({0, 0});
    EXPECT_THAT(said, HasSubstr(R"(vehicle "car", which is full)"));
    click({30, 30});
    EXPECT_THAT(said, HasSubstr(R"(inside building "hq")"));
    EXPECT_EQ(setup().peds.size(), 6);
    EXPECT_EQ(test::Play(setup()).number("ped_3.seat"), 3);
}

TEST_F(Peds, WhoeverLosesASeatStandsBesideTheVehicle) {
    click({0, 0});
    set("seat.0", "cy");
    EXPECT_EQ(setup().vehicles[0].driver, "cy");
    EXPECT_EQ(ped("cy").at, std::nullopt);
    set("seat.1", "(nobody)");
    set("seat.1", "(a new ped)");
    EXPECT_THAT(setup().vehicles[0].passengers, ElementsAre("ped_1"));
    EXPECT_LT(glm::length(ped("ann").at.value().at), 3);
    EXPECT_GT(glm::distance(ped("ann").at.value().at, ped("bob").at.value().at), 0.6);
    EXPECT_THAT(problems("spawn_inside_geometry"), IsEmpty());
}

TEST_F(Peds, ASmallerTypePutsOutThoseWithNoSeat) {
    draw(ToolKind::Ped, {{0, 0}, {0, 0}});
    editor.setTool(ToolKind::Select);
    click({0, 0});
    set("vehicle.type", "Truck");
    EXPECT_LT(setup().vehicles[0].passengers.size(), 3);
    EXPECT_TRUE(ped("ped_2").at);
    EXPECT_EQ(faultOnReopening(), "");
    compile();
}

TEST_F(Peds, RenamesReachSeatsOrdersAndThePlayer) {
    editor.select({{ItemKind::Ped, "ann"}});
    set("id", "eve");
    click({0, 0});
    set("id", "cab");
    EXPECT_THAT(text(), AllOf(HasSubstr(R"("driver": "eve")"), HasSubstr(R"("player": "eve")"),
                              HasSubstr(R"("vehicle": "cab")"), Not(HasSubstr("ann"))));
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(Peds, DeletingAVehicleLeavesItsOccupantsAndDeletingAPedFreesItsSeat) {
    editor.select({{ItemKind::Ped, "ann"}});
    deleteSelection(editor);
    EXPECT_EQ(setup().vehicles[0].driver + setup().player, "");
    click({0, 0});
    deleteSelection(editor);
    EXPECT_LT(glm::length(ped("bob").at.value().at), 3);
    EXPECT_THAT(text(), Not(HasSubstr("enter")));
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(Peds, ACopyOfAVehicleHasOccupantsOfItsOwn) {
    click({0, 0});
    duplicateSelection(editor, {0, -10});
    const test::Play play(setup());
    EXPECT_EQ(setup().vehicles.at(1).driver, "ann_1");
    EXPECT_NEAR(play.number("bob_1.y"), -10, 1);
    EXPECT_EQ(std::ranges::count(setup().script, "bob_1", &Command::actor), 1);
}

TEST_F(Peds, OneIsMovedAndItsOrderRetimedAndRemoved) {
    drag({{-10, 5}, {-10, -15}});
    EXPECT_EQ(ped("cy").at->at, Vec2(-10, -15));
    EXPECT_EQ(property("order_1.do").text(), "Enter car, seat 3");
    set("order_1.time", 2.5);
    EXPECT_EQ(setup().script[0].frame, 75);
    set("order_1.fallback", true);
    EXPECT_TRUE(setup().script[0].fallback);
    set("order_1.remove", true);
    EXPECT_THAT(setup().script, ElementsAre(testing::Field(&Command::actor, "bob")));
}

TEST_F(Peds, AWalkIsGivenAPace) {
    const Command walk{.actor = "cy", .action = Action::WalkTo, .target = Place{{-60.123, 5}}};
    addOrders(editor, {&walk, 1});
    click({-10, 5});
    set("order_2.speed", 4.0);
    EXPECT_THAT(text(), HasSubstr(R"("target": [-60.12, 5], "speed": 4)"));
    test::Play play(setup());
    play.run(0.9);
    EXPECT_GT(play.number("cy.speed"), 2);
}

TEST_F(Peds, OneWalksRoundWhatTheSceneMakesCostly) {
    const auto strayed = [&](const char* costs) {
        open(std::string(R"("ground": [[-50, -50], [50, 50]], "peds": [{"id": "ann", "at": [-12, 0]}],
            "nav_areas": [{"area": "pavement", "outline": [[-6, -4], [6, 4]]}],
            "script": [{"actor": "ann", "do": "walk_to", "target": [12, 0]}], "navmesh": {"costs": )") +
             costs + "}");
        test::Play play(setup());
        play.run(8);
        return std::abs(play.number("ann.y"));
    };
    EXPECT_LT(strayed("{}"), 0.5);
    EXPECT_GT(strayed(R"({"pavement": 20})"), 3.5);
}

TEST_F(Peds, OneInsideABuildingIsAProblemWithAFix) {
    drag({{-10, 5}, {22, 30}});
    const std::vector<Problem> found = problems("spawn_inside_geometry");
    ASSERT_EQ(found.size(), 1);
    editor.edit(found[0].fixName, found[0].fix);
    EXPECT_THAT(problems("spawn_inside_geometry"), IsEmpty());
    EXPECT_EQ(setup().peds.size(), 3);
}

}  // namespace
}  // namespace backlot::edit
