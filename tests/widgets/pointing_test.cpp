#include "tests/widgets/window_fixture.h"

namespace backlot::ui {
namespace {

/// A road that climbs from the west to a deck 6 m up, with "car" and "ann" at its foot.
class PointingAtABridge : public WindowTest {
protected:
    const char* scene() const override {
        return R"({"format": "backlot-scene", "version": 1,
            "nodes": [{"id": "foot", "at": [-80, 0]}, {"id": "top", "at": [0, 0, 6]},
                      {"id": "end", "at": [80, 0, 6]}],
            "roads": [{"id": "ramp", "from": "foot", "to": "top"}, {"id": "deck", "from": "top", "to": "end"}],
            "vehicles": [{"id": "car", "at": [-65, -1.75]}],
            "peds": [{"id": "ann", "at": [-80, 12]}]})";
    }

    Place lastTarget() {
        settle();
        return std::get<Place>(session().moment().commands->back().target);
    }

    Place pointAt(const char* actor, const char* order, Vec3 point) {
        session().select(id(actor));
        window_.actionTable()[order]->trigger();
        click(point);
        return lastTarget();
    }
};

TEST_F(PointingAtABridge, AnOrderTakesTheHeightOfTheDeckAndNoneFromTheGround) {
    lookAt({30, 0, 0}, 60);
    EXPECT_EQ(pointAt("car", "go_to", {30, -2, 6}).z, 6);
    EXPECT_EQ(pointAt("ann", "walk_to", {30, 12, 0}).z, std::nullopt);

    click({40, 2, 6}, Qt::RightButton);
    chooseFromContextMenu("walk_here");
    EXPECT_EQ(lastTarget().z, 6);
}

TEST_F(PointingAtABridge, ASlantedViewFindsThePointOfTheRampThatWasClicked) {
    const Lane& lane = *std::ranges::find_if(session().assets().map.lanes, [](const Lane& candidate) {
        return candidate.pointAt(0).x < -60 && candidate.pointAt(50).x > -40;
    });
    const Vec3 onRamp = lane.pointAt(50);
    viewport().setCamera({.target = {-20, 0, 0}, .distance = 40, .heading = 0, .perspective = true});
    const Place target = pointAt("ann", "teleport", onRamp);
    EXPECT_LT(glm::distance(Vec3(target.at, target.z.value_or(0)), onRamp), 0.2);
    goTo(1);
    EXPECT_NEAR(positionOf("ann").z, onRamp.z, 0.2);
}

}  // namespace
}  // namespace backlot::ui
