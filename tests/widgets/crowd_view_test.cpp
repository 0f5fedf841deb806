#include "tests/widgets/crowd_fixture.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/viewport/picking.h"
#include "widgets/viewport/unit_colours.h"

#include <QLineEdit>
#include <QTableView>

namespace backlot::ui {
namespace {

class CrowdView : public CrowdScene {
protected:
    std::vector<std::string> legendLines() {
        std::vector<std::string> lines;
        for (const Legend::Key& key :
             legendOf(viewport().colouring(), session().assets(), world().crowd).keys) {
            lines.push_back(key.text + " " + key.value);
        }
        return lines;
    }

    FlowSample arrowAt(Vec2 point) {
        return std::ranges::min(overlays().flow().samples, {}, [&](const FlowSample& sample) {
            return glm::distance(Vec2(sample.at), point);
        });
    }

    std::string outlined(const QString& name) {
        const QAbstractItemModel& model = *child<QTableView>("entities").model();
        const QModelIndexList rows = model.match(model.index(0, 0), Qt::DisplayRole, name);
        return rows.empty() ? "" : rows[0].data(CellPainter::kAsideRole).toString().toStdString();
    }

    /// Of a unit of "red", once there is one.
    std::size_t rowOfFighter() {
        for (Frame when = 30; when < 900; when += 15) {
            goTo(when);
            const CrowdState& units = world().crowd;
            for (std::size_t row = 0; row < units.size(); ++row) {
                if (units.state[row] == UnitState::Fighting && units.crowd[row] == 0) {
                    return row;
                }
            }
        }
        throw std::runtime_error("nobody fought");
    }
};

TEST_F(CrowdView, UnitsTakeTheColourThatIsChosenAndTheLegendCountsThem) {
    const Vec3 unit = positionOf("blue#0");
    lookAt(unit, 30);
    EXPECT_THAT(legendLines(), testing::ElementsAre("red 120", "blue 12", "late 0"));
    trigger("colour_by_team");
    EXPECT_GT(pixelsNear(unit, shaded(colours::ofTeam(2), 0.76), 10), 50);
    EXPECT_THAT(legendLines(), testing::ElementsAre("Neutral 0", "Team 1 120", "Team 2 12"));
    window_.showPanel("Crowd");
    choose("colouring", "Health");
    EXPECT_GT(pixelsNear(unit, colours::kGreen, 10), 50);
    EXPECT_TRUE(window_.actionTable()["colour_by_health"]->isChecked());
    trigger("colour_by_rank");
    EXPECT_THAT(legendLines(), testing::ElementsAre("Rank 0 120", "Rank 1 12"));
    trigger("colour_by_state");
    EXPECT_THAT(legendLines(), testing::Contains("Standing 12"));
    trigger("colour_by_congestion");
    EXPECT_THAT(legendLines(), testing::Contains("Free 132"));
}

TEST_F(CrowdView, AFighterSwingsABlade) {
    lookAt(positionOf("red#0"), 20);
    EXPECT_EQ(pixelsNear(positionOf("red#0"), 0xFFFFFFFF, 25), 0);
    const std::size_t row = rowOfFighter();
    const Vec3 fighter = world().crowd.positionAt(row);
    lookAt(fighter, 20);
    EXPECT_GT(pixelsNear(fighter, 0xFFFFFFFF, 25), 15);
}

TEST_F(CrowdView, AUnitShowsEveryForceAndItsWhyUntilItFalls) {
    goTo(20);
    session().select(id("blue#0"));
    key(Qt::Key_Y);
    EXPECT_EQ(window_.debugging().forces().size(), keysOf<UnitTerm>().size());
    EXPECT_THAT(report("whyReport"), testing::HasSubstr("Side step"));
    session().select(id("red#7"));
    viewport().frameSelection();
    catchUp();
    picture("crowd-forces");
    EXPECT_GT(pixelsNear(positionOf("red#7"), colours::kGreen, 60), 20);

    session().select(id("blue#0"));
    viewport().setFollowing(true);
    goTo(900);
    catchUp();
    ASSERT_EQ(crowd("blue").units, 0);
    EXPECT_THAT(window_.debugging().forces(), testing::IsEmpty());
    EXPECT_THAT(report("whyReport"), testing::HasSubstr("blue#0"));
    session().select(id("blue"));
    EXPECT_FALSE(boundsOf(session().assets(), world(), id("blue")).empty());
}

TEST_F(CrowdView, TheFlowFieldIsOfTheSelectionOrTheLargestAndFollowsTheZoom) {
    key(Qt::Key_1, Qt::ControlModifier);
    EXPECT_EQ(overlays().flow().crowd, "red");
    EXPECT_GT(arrowAt({-20, 0}).way.x, 0.9);
    EXPECT_FALSE(arrowAt({-20, 0}).gathering);
    EXPECT_GT(pixelsNear(arrowAt({-35, 15}).at, kFlowColour, 10), 3);
    const double far = overlays().flow().spacing;
    lookAt({15, 0, 0}, 30);
    EXPECT_LT(overlays().flow().spacing, far);
    EXPECT_TRUE(arrowAt({19, 0}).gathering);
    session().select(id("blue#1"));
    EXPECT_EQ(overlays().flow().crowd, "blue");
    EXPECT_THAT(overlays().flow().samples, testing::IsEmpty());
}

TEST_F(CrowdView, TheFlowFieldIsThatOfTheFrameOnShow) {
    trigger("flow");
    goTo(5);
    session().apply({.actor = "red", .action = Action::GoTo, .target = Place{{48, -32}}});
    goTo(90);
    const Vec2 beside(-5, -12);
    EXPECT_LT(arrowAt(beside).way.y, 0);
    EXPECT_TRUE(arrowAt(beside).cutOff);
    picture("crowd-cut-off");
    goTo(2);
    EXPECT_GT(arrowAt(beside).way.y, 0);
    EXPECT_FALSE(arrowAt(beside).cutOff);
}

TEST_F(CrowdView, DensityIsInUnitsASquareMetreAtTheFrameOnShow) {
    key(Qt::Key_2, Qt::ControlModifier);
    const auto total = [this] {
        const DensityMap& map = overlays().density();
        double units = 0;
        for (int x = -70; x < 70; ++x) {
            for (int y = -50; y < 50; ++y) {
                units += map.at({x + 0.5, y + 0.5});
            }
        }
        return units;
    };
    EXPECT_NEAR(total(), 132, 0.1);
    goTo(70);
    EXPECT_NEAR(total(), world().crowd.size(), 0.1);
    EXPECT_GT(overlays().density().at(Vec2(positionOf("late#0"))), 0);
    goTo(0);
    EXPECT_EQ(overlays().density().at({-45, -35}), 0);
    const QColor heated = colourAt({-18, 0, 0});
    key(Qt::Key_2, Qt::ControlModifier);
    EXPECT_NE(colourAt({-18, 0, 0}), heated);
}

TEST_F(CrowdView, BuildingsFallAndRiseWithTheRunAndComeBackOnARewind) {
    const Vec3 barn(18, 30, 0);
    const Vec3 depot(-22, 30, 0);
    const QColor roof = colourAt(barn);
    const QColor plot = colourAt(depot);
    EXPECT_LT(plot.lightness(), roof.lightness() - 30);
    goTo(1);
    session().apply({.action = Action::Demolish, .target = "barn"});
    session().apply({.action = Action::Raise, .target = "depot"});
    goTo(5);
    EXPECT_LT(pixelsNear(barn, roof.rgb(), 15), 100);
    EXPECT_GT(colourAt(depot).lightness(), plot.lightness() + 20);
    EXPECT_EQ(outlined("barn"), "Fallen");
    goTo(0);
    EXPECT_GT(pixelsNear(barn, roof.rgb(), 15), 900);
    EXPECT_EQ(outlined("barn"), "");
}

TEST_F(CrowdView, ABasesBarShrinksAsItIsStruck) {
    const Vec3 fort(28, 0, 8);
    const int whole = pixelsNear(fort, colours::ofTeam(2), 45);
    EXPECT_GT(whole, 150);
    const auto health = [this] { return world().crowd.siteOf(1)->health; };
    while (health() > 600 && frame() < 1800) {
        goTo(frame() + 10);
    }
    ASSERT_GT(health(), 0);
    EXPECT_LT(pixelsNear(fort, colours::ofTeam(2), 45), 0.8 * whole);
}

TEST_F(CrowdView, ABuildingIsPickedByItsRoofOrWallAndAPlotByItsGround) {
    click({18, 30, 20});
    EXPECT_EQ(session().selected(), id("barn"));
    lookAt({0, 30, 0}, 90, true);
    click({-22, 30, 0});
    EXPECT_EQ(session().selected(), id("depot"));
    click({18, 24, 10});
    EXPECT_EQ(session().selected(), id("barn"));
    click({-22, 30, 7.9});
    EXPECT_EQ(session().selected(), EntityId());
}

TEST_F(CrowdView, TheOutlinerListsBasesAndCountsLiveUnitsAndWaves) {
    EXPECT_EQ(outlined("fort"), "Base of team 2");
    EXPECT_EQ(outlined("depot"), "Unbuilt");
    EXPECT_EQ(outlined("late"), "0 + 2 waves");
    goTo(70);
    EXPECT_EQ(outlined("late"), "10 + 1 wave");
    child<QLineEdit>("entitySearch").setText("barn");
    EXPECT_EQ(outlined("barn"), "Building");
}

/// "over" stands on a deck 6 m up, right above "under"; "aside" stands under the deck by itself.
class TwoFloors : public WindowTest {
protected:
    const char* scene() const override {
        return R"({"format": "backlot-scene", "version": 1, "focus": {"at": [0, 30]},
            "nodes": [{"id": "w", "at": [-60, 0, 6]}, {"id": "e", "at": [60, 0, 6]}],
            "roads": [{"from": "w", "to": "e"}],
            "crowds": [{"id": "under", "count": 1, "area": [[4, 1], [5, 2]]},
                       {"id": "over", "count": 1, "area": [[4, 1, 6], [5, 2, 6]]},
                       {"id": "aside", "count": 1, "area": [[8, 1], [9, 2]]}]})";
    }
};

TEST_F(TwoFloors, AUnitShowsThroughTheDeckAndASecondClickReachesOneBeneathAnother) {
    lookAt({6, 0, 0}, 30);
    ASSERT_GT(positionOf("over#0").z, positionOf("under#0").z + 5);
    const Vec3 aside = positionOf("aside#0");
    EXPECT_GT(colourAt(aside).red(), colourAt(aside + Vec3(2, 0, 0)).red() + 30);
    click(aside);
    EXPECT_EQ(session().selected(), id("aside#0"));
    for (const char* next : {"over#0", "under#0", "over#0"}) {
        click(positionOf("over#0"));
        EXPECT_EQ(session().selected(), id(next));
    }
}

}  // namespace
}  // namespace backlot::ui
