#pragma once

#include "tests/widgets/designer_fixture.h"
#include "widgets/crowd/crowd_overlays.h"
#include "widgets/crowd/goal_markers.h"

namespace backlot::ui {

/// "red" marches east from its base "keep" on "fort", which "blue" guards. "late" is a spawner whose first
/// wave has yet to come. "depot" is an empty plot, "barn" a plain building, and a wall shuts in a pen.
class CrowdScene : public DesignerTest {
protected:
    const char* scene() const override {
        return R"({"format": "backlot-scene", "version": 1, "ground": [[-100, -70], [100, 70]],
            "focus": {"at": [0, 55]}, "crowd_tuning": {"slip": 0.4},
            "buildings": [
                {"id": "keep", "outline": [[-60, -8], [-44, -8], [-44, 8], [-60, 8]], "team": 1},
                {"id": "fort", "outline": [[20, -8], [36, -8], [36, 8], [20, 8]], "team": 2, "health": 900},
                {"id": "depot", "outline": [[-30, 24], [-14, 24], [-14, 36], [-30, 36]], "standing": false},
                {"id": "barn", "outline": [[10, 24], [26, 24], [26, 36], [10, 36]], "height": 20}],
            "crowds": [
                {"id": "red", "count": 120, "area": [[-26, -8], [-10, 8]], "team": 1, "goal": "fort"},
                {"id": "blue", "count": 12, "area": [[2, -4], [8, 4]], "team": 2, "rank": 1},
                {"id": "late", "count": 10, "area": [[-50, -40], [-40, -30]], "goal": [-10, -35],
                 "waves": 2, "start": 2, "every": 100}],
            "walls": [{"line": [[40, -40], [56, -40], [56, -24], [40, -24], [40, -40]]}]})";
    }

    void SetUp() override {
        DesignerTest::SetUp();
        lookAt({0, 0, 0}, 150);
        catchUp();
    }

    void trigger(const char* action) {
        window_.actionTable()[action]->trigger();
        catchUp();
    }

    const CrowdOverlays& overlays() {
        EXPECT_TRUE(eventually([this] { return window_.crowdOverlays().settled(); }));
        return window_.crowdOverlays();
    }

    const std::vector<Command>& commands() { return *session().moment().commands; }
    const Crowd& crowd(std::string_view name) { return world().crowd.crowds[id(name).serial()]; }
};

}  // namespace backlot::ui
