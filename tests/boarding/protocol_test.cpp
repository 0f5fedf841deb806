#include "core/peds/boarding/step_result.h"
#include "core/scene/scene_file.h"
#include "tests/boarding/yard.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// The answer to the last of some orders that are given on one frame. A refusal must leave the world as if it
/// had not been given.
ScriptStatus answerTo(Play& play, std::vector<Command> orders) {
    const EntityId actor = play.assets->idOf(orders.back().actor).value();
    Trial without(play.simulation, play.world);
    without.step(std::span(orders).first(orders.size() - 1));
    const auto first = std::ssize(play.events);
    play.step(orders);
    std::vector<Event> answers;
    std::copy_if(play.events.begin() + first, play.events.end(), std::back_inserter(answers),
                 [&](const Event& event) {
                     return event.who == actor && event.state != 0 &&
                            (event.kind == EventKind::Order || event.kind == EventKind::Refusal);
                 });
    const Event& answer = answers.at(answers.size() - 1);
    EXPECT_EQ(hashOf(without.world) == hashOf(play.world), answer.kind == EventKind::Refusal)
        << keyOf(answer.because.reason);
    return ScriptStatus{answer.state};
}

TEST(ScriptProtocol, RequestsReusesCancelsAndRejects) {
    Play play = besideCar();
    EXPECT_EQ(answerTo(play, {enter("ann", 1)}), ScriptStatus::Requested);
    play.step();
    EXPECT_EQ(pedIn(play, "ann").step.script, ScriptStatus::ReusedIntent);
    EXPECT_EQ(answerTo(play, {told("ann", Action::Cancel)}), ScriptStatus::Cancelled);
    EXPECT_TRUE(play.holds("ann.intent.state == aborted and ann.boarding.script == cancelled"));
    EXPECT_EQ(pedIn(play, "ann").step.cleanUp, CleanUp::Cancel);
    play.order(enter("ann", 1));
    EXPECT_EQ(answerTo(play, {told("ann", Action::Reject)}), ScriptStatus::Rejected);
    EXPECT_EQ(pedIn(play, "ann").step.cleanUp, CleanUp::Reject);
    EXPECT_TRUE(isAtRest(play.world));
}

TEST(ScriptProtocol, CompletesAnIntentAtTheBoundaryWithoutTouchingASeat) {
    Play play = besideCar();
    play.step(std::array{Command{.action = Action::BoundaryOn}, enter("ann", 1)});
    EXPECT_EQ(answerTo(play, {told("ann", Action::Complete)}), ScriptStatus::Completed);
    EXPECT_TRUE(play.holds("ann.intent.state == completed and car.seats.occupied == 0"));
    EXPECT_TRUE(isAtRest(play.world));
}

TEST(ScriptProtocol, RefusesWhatIsMissingByNameAndChangesNothing) {
    Play play = besideCar();
    const auto lastRefusal = [&] {
        return sentenceOf(*play.assets, *std::ranges::find(play.events.rbegin(), play.events.rend(),
                                                           EventKind::Refusal, &Event::kind));
    };
    EXPECT_EQ(answerTo(play, {enter("ann", 4)}), ScriptStatus::InvalidSeat);
    EXPECT_EQ(lastRefusal(), "ann cannot have seat 4 of car, whose seats are 0 to 3");
    EXPECT_EQ(answerTo(play, {enter("ann", 1, "bob")}), ScriptStatus::InvalidVehicle);
    EXPECT_EQ(answerTo(play, {told("bob", Action::Remove), enter("bob", 1)}), ScriptStatus::InvalidPed);
    EXPECT_EQ(lastRefusal(), "bob cannot take an order: it does not exist at this frame");
    EXPECT_EQ(answerTo(play, {told("car", Action::Remove), enter("ann", 1)}), ScriptStatus::InvalidVehicle);
    EXPECT_EQ(lastRefusal(), "ann cannot board car: it does not exist at this frame");
}

TEST(ScriptProtocol, RefusesToEndATaskThatIsNotTheScriptsToEnd) {
    Play play = besideCar();
    EXPECT_EQ(answerTo(play, {told("ann", Action::Cancel)}), ScriptStatus::NoOpenTask);
    play.order(told("ann", Action::Preempt));
    EXPECT_EQ(answerTo(play, {told("ann", Action::Cancel)}), ScriptStatus::OwnedByEvent);
    play.order(sent("bob", Action::WalkTo, {20, -4.5}));
    EXPECT_EQ(answerTo(play, {told("bob", Action::Complete)}), ScriptStatus::NotAVehicleCommand);
    EXPECT_EQ(answerTo(play, {{.actor = "bob", .action = Action::Cancel, .vehicle = "car"}}),
              ScriptStatus::TaskSourceMismatch);
}

TEST(ScriptProtocol, RefusesToEndAnIntentInTheWrongState) {
    Play play = besideCar();
    EXPECT_EQ(answerTo(play, {enter("ann", 1), told("ann", Action::Reject)}), ScriptStatus::NoIntent);
    EXPECT_EQ(answerTo(play, {told("ann", Action::Complete)}), ScriptStatus::IntentNotFinishable);
    Command urgent = enter("ann", 3);
    urgent.priority = 1;
    EXPECT_EQ(answerTo(play, {urgent, told("ann", Action::Reject)}), ScriptStatus::IntentSourceMismatch);
    ASSERT_TRUE(play.runUntil("ann.seat == 3", 10));
    EXPECT_EQ(answerTo(play, {told("ann", Action::Cancel)}), ScriptStatus::IntentNotCancelable);
    EXPECT_EQ(answerTo(play, {told("ann", Action::Complete)}), ScriptStatus::AlreadyFinal);
    EXPECT_EQ(answerTo(play, {told("ann", Action::Reject)}), ScriptStatus::DisallowedTaskLifecycle);
}

/// The error, or else the first warning.
std::string complaintAbout(const std::string& carKeys, const std::string& order) {
    Result<Scene> scene = readScene(
        sceneWith(R"("peds": [{"id": "ann"}, {"id": "bob"}], "vehicles": [{"id": "car", "at": [0, 0])" +
                  carKeys + R"(}], "script": [)" + order + "]"));
    if (!scene || !scene->warnings.empty()) {
        return (scene ? scene->warnings[0] : scene.error()).text();
    }
    Progress progress;
    const auto assets = compileAssets(scene->setup, Workers(1), progress);
    return assets ? "" : assets.error().text();
}

TEST(BoardingInAScene, NamesThePlaceOfWhatIsMissing) {
    EXPECT_THAT(complaintAbout("", R"({"actor": "anne", "do": "enter", "vehicle": "car"})"),
                HasSubstr(R"(script[0].actor: no vehicle, ped or crowd has the id "anne")"));
    EXPECT_THAT(complaintAbout("", R"({"actor": "ann", "do": "enter", "vehicle": "cart"})"),
                HasSubstr(R"(script[0].vehicle: no vehicle has the id "cart")"));
    EXPECT_THAT(complaintAbout("", R"({"actor": "ann", "do": "enter", "vehicle": "bob"})"),
                HasSubstr("no vehicle with seats"));
    EXPECT_THAT(complaintAbout("", R"({"actor": "ann", "do": "enter", "vehicle": "car", "seat": 7})"),
                HasSubstr(R"(script[0].seat: "car" has no seat 7)"));
    EXPECT_THAT(complaintAbout("", R"({"actor": "car", "do": "exit"})"), HasSubstr("is no ped"));
    EXPECT_THAT(complaintAbout(R"(, "driver": "ann", "passengers": ["ann"])", ""),
                HasSubstr(R"(vehicles[0].passengers[0]: "ann" already has a seat)"));
    EXPECT_THAT(complaintAbout(R"(, "type": "truck", "passengers": ["ann", "bob"])", ""),
                HasSubstr(R"(no seat for "bob")"));
    EXPECT_EQ(complaintAbout("", R"({"actor": "car#driver2", "do": "exit"})"), "");
}

}  // namespace
}  // namespace backlot::test
