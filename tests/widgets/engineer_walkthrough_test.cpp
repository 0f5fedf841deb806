#include "tests/support/process.h"
#include "tests/widgets/designer_fixture.h"
#include "widgets/debugger/debug_painter.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace backlot::ui {
namespace {

using namespace testing;

class EngineerWalkthrough : public DesignerTest {
protected:
    const char* scene() const override { return text_.c_str(); }

    void profileAndColourByTier() {
        window_.resize(1600, 1000);
        clickTab("Profiler");
        key(Qt::Key_1);
        playUntil(90);
        EXPECT_THAT(report("profiler"), AllOf(ContainsRegex("Driving: [0-9.]*[1-9]"), HasSubstr("Crowd: "),
                                              HasSubstr("Vehicles: 300\n")));
        int vehicles = 0;
        for (const std::string& count : legendValues(Overlay::Tiers)) {
            EXPECT_NE(count, "0");
            vehicles += std::stoi(count);
        }
        EXPECT_EQ(vehicles, 300);
    }

    void followThePolice() {
        clickOn(viewport(), pixelOf(positionOf("patrol")));
        ASSERT_EQ(session().selected(), id("patrol"));
        key(Qt::Key_F, Qt::ShiftModifier);
        key(Qt::Key_T, Qt::ControlModifier);
        EXPECT_THAT(report("drivingReport"),
                    AllOf(HasSubstr("Police chooses"), HasSubstr("sees suspect wanted at level 1"),
                          HasSubstr("needs wanted level 2, and suspect has 1")));
        EXPECT_THAT(report("drivingReport"),
                    AllOf(HasSubstr("Avoidance"), HasSubstr("the limiter"), HasSubstr("Throttle")));
        picture("engineer-profiler");
    }

    void breakOnAStaleCopy() {
        addBreakpoint("stale_copy");
        key(Qt::Key_F8);
        EXPECT_NEAR(frame(), 12 * kFramesPerSecond, 3);
        EXPECT_EQ(session().selected(), id("patrol"));
        EXPECT_THAT(report("seamReport"),
                    AllOf(HasSubstr("Stale intent"), HasSubstr("Request to intent failed: it lags")));
    }

    void dragTheFocusAway() {
        key(Qt::Key_Right, Qt::ShiftModifier);
        key(Qt::Key_Right, Qt::ShiftModifier);
        const Vec3 focus(world().lod.focus.at, 0);
        lookAt(focus, 700);
        stroke({Vec2(focus), Vec2(focus) + Vec2(0, 100), Vec2(focus) + Vec2(0, 180)});
        addBreakpoint("tier suspect");
        key(Qt::Key_F8);
        ASSERT_EQ(vehicle("suspect").tier, Tier::Dummy);
        clickTab("Why");
        EXPECT_THAT(report("whyReport"), ContainsRegex("suspect becomes a dummy.* beyond"));
        EXPECT_THAT(report("seamReport"), ContainsRegex("[0-9.]+ m/s before, [0-9.]+ m/s after"));
        EXPECT_TRUE(holds(R"(suspect.body.front_left_on_ground == "not simulated")"));

        const Frame demoted = frame();
        const Hash hash = hashOf(world());
        const Camera before = viewport().camera();
        key(Qt::Key_Left);
        EXPECT_EQ(frame(), demoted - 1);
        drag(Qt::LeftButton, Qt::AltModifier, {300, 300}, {380, 260});
        key(Qt::Key_Right);
        EXPECT_NE(viewport().camera().heading, before.heading);
        EXPECT_EQ(frame(), demoted);
        EXPECT_EQ(hashOf(world()), hash);
    }

    void plotAndSearchBack() {
        playUntil(37 * kFramesPerSecond);
        key(Qt::Key_L, Qt::ControlModifier);
        reply("answer", "suspect.speed");
        EXPECT_EQ(window_.debugging().plots().firstUnknown(0, frame()), std::nullopt);
        addBreakpoint(kBrakes);
        key(Qt::Key_F8, Qt::ShiftModifier);
        EXPECT_TRUE(holds(kBrakes)) << frame();
        goTo(frame() + 1);
        EXPECT_FALSE(holds(kBrakes));
    }

    void pinInThePast() {
        clickOn(viewport(), pixelOf(positionOf("suspect")));
        for (int second = 0; second < 5; ++second) {
            key(Qt::Key_Left, Qt::ShiftModifier);
        }
        const Frame fork = frame();
        key(Qt::Key_R);
        clickTab("Branches");
        session().setBreakpoint(kBrakes, false);
        playUntil(fork + 8 * kFramesPerSecond);
        ASSERT_TRUE(session().moment().ghost && session().moment().ghost->world);
        EXPECT_EQ(session().moment().ghost->world->findVehicle(id("suspect"))->tier, Tier::Dummy);
        EXPECT_EQ(vehicle("suspect").tier, Tier::Real);
        EXPECT_THAT(labelText("difference").toStdString(),
                    HasSubstr("first differ at frame " + std::to_string(fork + 1) + ": suspect: "));
        lookAt(positionOf("suspect"), 70);
        key(Qt::Key_T);
        picture("engineer-branch");
    }

    void switchTheAdapter() {
        choose("adapter", "Null");
        key(Qt::Key_Right);
        EXPECT_THAT(report("seamReport"), HasSubstr("Unavailable, by the Null adapter"));
        clickOn(child<QWidget>("clearHandling"));
        goTo(frame() + 1);
        EXPECT_THAT(report("seamReport"),
                    AllOf(HasSubstr("Skipped, by the Null adapter"), HasSubstr("Handling: Missing")));
    }

    void exportThePlot() {
        key(Qt::Key_K, Qt::ControlModifier);
        auto* search = child<QDialog>("palette").findChild<QLineEdit*>();
        QTest::keyClicks(search, "export the plots");
        QTest::keyClick(search, Qt::Key_Return);
        catchUp();
        nameFile(folder_ / "speed.csv");
        goTo(500);
        const std::string csv = test::contentsOf(folder_ / "speed.csv");
        const std::size_t row = csv.find("\n500,");
        ASSERT_NE(row, std::string::npos);
        EXPECT_NEAR(std::stod(csv.substr(csv.rfind(',', csv.find('\n', row + 1)) + 1)),
                    poseOf(session().assets(), world(), id("suspect")).value().speed, 0.0005);
    }

    void pickAUnit() {
        key(Qt::Key_F, Qt::ShiftModifier);
        lookAt(positionOf("onlookers#40"), 25);
        clickOn(viewport(), pixelOf(positionOf("onlookers#40")));
        ASSERT_EQ(session().selected(), id("onlookers#40"));
        key(Qt::Key_Y);
        EXPECT_THAT(report("whyReport"), ContainsRegex("Goal: [0-9.]+ m/s at"));
        EXPECT_GT(pixelsNear(positionOf("onlookers#40"), kForceColours[0], 40), 10);
        picture("engineer-forces");
    }

private:
    static constexpr const char* kBrakes = "suspect.controls.brake > 0";

    void playUntil(Frame last) {
        session().setRate(10);
        key(Qt::Key_Space);
        ASSERT_TRUE(eventually([&] { return frame() >= last; })) << frame();
        key(Qt::Key_Space);
        goTo(last);
        catchUp();
    }

    /// In place of the one before.
    void addBreakpoint(const char* text) {
        key(Qt::Key_F9);
        if (auto& list = child<QListWidget>("breakpoints"); list.count() > 0) {
            clickOn(*list.viewport(), list.visualItemRect(list.item(0)).center());
            clickOn(child<QWidget>("removeBreakpoint"));
            key(Qt::Key_F9);
        }
        QTest::keyClicks(&child<QWidget>("breakpointEntry"), text);
        key(Qt::Key_Return);
    }

    std::string text_ = test::contentsOf(test::sourceDir() / "samples/pursuit.scene.json");
};

TEST_F(EngineerWalkthrough, FromAJoltToABranchAndAPlot) {
    ASSERT_NO_FATAL_FAILURE(profileAndColourByTier());
    ASSERT_NO_FATAL_FAILURE(followThePolice());
    ASSERT_NO_FATAL_FAILURE(breakOnAStaleCopy());
    ASSERT_NO_FATAL_FAILURE(dragTheFocusAway());
    ASSERT_NO_FATAL_FAILURE(plotAndSearchBack());
    ASSERT_NO_FATAL_FAILURE(pinInThePast());
    ASSERT_NO_FATAL_FAILURE(switchTheAdapter());
    ASSERT_NO_FATAL_FAILURE(pickAUnit());
    ASSERT_NO_FATAL_FAILURE(exportThePlot());
}

}  // namespace
}  // namespace backlot::ui
