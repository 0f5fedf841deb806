#include "tests/widgets/window_fixture.h"
#include "widgets/events/event_model.h"
#include "widgets/timeline/timeline_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

namespace backlot::ui {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class SeamView : public YardTest {
protected:
    void SetUp() override {
        YardTest::SetUp();
        press(Qt::Key_E, Qt::ControlModifier);
        goTo(30);
        session().select(id("car"));
    }

    std::string report() { return child<QWidget>("seamReport").accessibleDescription().toStdString(); }

    void push(const char* button) {
        QTest::mouseClick(&child<QPushButton>(button), Qt::LeftButton);
        settle();
    }

    void type(const char* field, const QString& text, Qt::Key last = Qt::Key_Return) {
        auto& box = child<QLineEdit>(field);
        box.setFocus();
        box.selectAll();
        QTest::keyClicks(&box, text);
        press(last);
    }

    void step(Frame frames) { goTo(frame() + frames); }

    std::string storyAt(Frame at, int row) {
        window_.timeline().fit();
        QTest::mouseClick(window_.timeline().viewport(), Qt::LeftButton, {},
                          window_.timeline().pointOf(at, row));
        settle();
        return labelText("story").toStdString();
    }
};

TEST_F(SeamView, AHealthyCarPassesEveryStage) {
    for (const char* part :
         {"Seam: Ready with intent", "Passed Handle: car", "Passed Source: Script",
          "Passed Handling: Ready, 1400 kg", "Passed Preview", "Accepted, by the Bullet adapter",
          "None is stale", "Tier: Real", "Dummy beyond 45 m", "Real: 2 of 2\n"}) {
        EXPECT_THAT(report(), HasSubstr(part));
    }
    EXPECT_THAT(report(), HasSubstr("revision " +
                                    std::to_string(world().realOf(vehicle("car"))->seam.pending.revision)));
    EXPECT_THAT(report(), ContainsRegex("Speed: [0-9.]+ m/s \\| [0-9.]+ m/s \\| [0-9.]+ m/s"));
}

TEST_F(SeamView, ATrailerShowsItsTractorAndNothingShowsTheRun) {
    session().select(id("rig").as(EntityKind::Trailer));
    EXPECT_THAT(report(), HasSubstr("Passed Handle: rig"));
    EXPECT_THAT(report(), HasSubstr("Failed Source: Nobody"));
    press(Qt::Key_Escape);
    for (const char* part :
         {"Tiers: 4 vehicles", "Dummy: 1 of", "Far: 1", "x 0 m, y 10 m", "Adapter: Bullet"}) {
        EXPECT_THAT(report(), HasSubstr(part));
    }
    EXPECT_FALSE(child<QPushButton>("inject").isVisible());
}

TEST_F(SeamView, APinWaitsForTheNextStepAndSurvivesRewind) {
    session().select(id("van"));
    EXPECT_THAT(report(), HasSubstr("Seam: not simulated"));
    EXPECT_THAT(report(), Not(HasSubstr("Speed")));
    push("pinToReal");
    EXPECT_TRUE(child<QPushButton>("pinToReal").isChecked());
    EXPECT_THAT(labelText("hint").toStdString(), HasSubstr("On the next step: pin van to the real tier"));
    EXPECT_EQ(vehicle("van").tier, Tier::Dummy);

    press(Qt::Key_Right);
    EXPECT_THAT(report(), HasSubstr("Pin: By an order"));
    EXPECT_THAT(labelText("hint").toStdString(), Not(HasSubstr("next step")));
    goTo(0);
    EXPECT_FALSE(child<QPushButton>("pinToReal").isChecked());
    goTo(35);
    EXPECT_EQ(vehicle("van").tier, Tier::Real);
    EXPECT_FALSE(session().compared());
}

TEST_F(SeamView, PinsBeyondTheBudgetShowAsAnOverrun) {
    for (const char* name : {"car", "rig", "van"}) {
        session().select(id(name));
        press(Qt::Key_R);
    }
    step(1);
    EXPECT_THAT(report(), HasSubstr("Real: 3 of 2, 1 over budget"));
    press(Qt::Key_R);
    step(2);
    EXPECT_THAT(report(), HasSubstr("Real: 2 of 2\n"));
}

TEST_F(SeamView, TheNullAdapterIsUnavailableAndSkipsMissingHandling) {
    choose("adapter", "Null");
    EXPECT_EQ(child<QComboBox>("adapter").currentText(), "Null");
    step(1);
    EXPECT_THAT(report(), testing::StartsWith("car holds still: the null adapter"));
    EXPECT_THAT(report(), HasSubstr("Unavailable, by the Null adapter"));
    push("clearHandling");
    EXPECT_EQ(child<QLineEdit>("mass").text(), "");
    step(1);
    EXPECT_THAT(report(), HasSubstr("Failed Handling: Missing"));
    EXPECT_THAT(report(), HasSubstr("Skipped, by the Null adapter\nReason: Incomplete request"));
    goTo(10);
    EXPECT_EQ(child<QComboBox>("adapter").currentText(), "Bullet");
    EXPECT_EQ(child<QLineEdit>("mass").text(), "1400");
}

TEST_F(SeamView, AFaultMarksTheStaleCopyAndNamesTheHandOver) {
    const std::tuple<const char*, const char*, const char*> cases[] = {
        {"Late answer", "Request to intent failed: it lags", "Preview | Request | Stale intent"},
        {"Garbled intent", "Request to intent failed: it differs", "Preview | Request | Stale intent"},
        {"Stale request", "Preview to request failed: it lags", "Preview | Stale request | Intent"}};
    for (const auto& [fault, handOver, columns] : cases) {
        goTo(30);
        choose("fault", fault);
        push("inject");
        step(10);
        EXPECT_THAT(report(), HasSubstr(handOver));
        EXPECT_THAT(report(), HasSubstr(columns));
    }
}

TEST_F(SeamView, HandlingIsStoredAsTypedOrRefusedAtItsField) {
    type("traction", "2.5");
    EXPECT_EQ(child<QLineEdit>("traction").text(), "2.5");
    step(1);
    const Handling stored = vehicle("car").handling;
    EXPECT_EQ(stored.traction, 2.5);

    const std::tuple<std::string, const char*, const char*> cases[] = {
        {"mass", "-1", "a mass of -1 kg"},
        {"traction", "NaN", "a traction of nan"},
        {"brakeForce", "11", "from 0 to 10"},
        {"lock", "wide", "must be a number"}};
    for (const auto& [field, text, reason] : cases) {
        type(field.c_str(), text);
        step(1);
        EXPECT_THAT(labelText((field + "Refusal").c_str()).toStdString(), HasSubstr(reason));
        EXPECT_EQ(child<QLineEdit>(field.c_str()).text(), text);
    }
    const Handling& now = vehicle("car").handling;
    EXPECT_EQ(std::tie(now.mass, now.traction, now.brakeForce, now.lock),
              std::tie(stored.mass, stored.traction, stored.brakeForce, stored.lock));
    EXPECT_EQ(countOf(Why::TractionRefused), 1);

    type("mass", "900");
    EXPECT_FALSE(child<QLabel>("massRefusal").isVisible());
    EXPECT_TRUE(child<QLabel>("lockRefusal").isVisible());
}

TEST_F(SeamView, EscapeDropsWhatWasTyped) {
    type("mass", "5", Qt::Key_Escape);
    step(1);
    EXPECT_EQ(child<QLineEdit>("mass").text(), "1400");
    EXPECT_EQ(countOf(Why::HandlingSet), 0);
}

TEST_F(SeamView, TheTierAndSeamTracksSayWhySpansBeganAndEnded) {
    goTo(450);
    ASSERT_NE(vehicle("car").tier, Tier::Real);
    const std::string tier = storyAt(60, 1);
    EXPECT_THAT(tier, HasSubstr("Real tier began"));
    EXPECT_THAT(tier, HasSubstr("within 40 m"));
    EXPECT_THAT(tier, HasSubstr("beyond 45 m"));
    const std::string seam = storyAt(60, 2);
    EXPECT_THAT(seam, HasSubstr("Ready with intent began"));
    EXPECT_THAT(seam, HasSubstr("becomes a dummy"));

    // Where it is not real the seam has no span, and a click scrubs.
    storyAt(440, 2);
    EXPECT_NEAR(frame(), 440, 3);
}

TEST_F(SeamView, StaleCopiesAndCollisionsAreMarksAndKindsOfEvent) {
    push("inject");
    goTo(90);
    session().apply({.actor = "van",
                     .action = Action::Teleport,
                     .target = Place{Vec2(positionOf("car")) + Vec2(7, 0), {}}});
    session().apply({.actor = "car", .action = Action::Drive, .throttle = 1});
    goTo(150);
    const auto& events = static_cast<EventModel&>(*child<QTableView>("events").model());
    choose("eventKind", "Stale copy");
    ASSERT_EQ(events.rowCount(), 1);
    EXPECT_THAT(storyAt(events.eventAt(0).frame, 0), testing::StartsWith("Stale copy at"));
    choose("eventKind", "Collision");
    ASSERT_GE(events.rowCount(), 1);
    EXPECT_THAT(storyAt(events.eventAt(0).frame, 0), testing::StartsWith("Collision at"));
    EXPECT_THAT(report(), HasSubstr("car collides with van"));
}

}  // namespace
}  // namespace backlot::ui
