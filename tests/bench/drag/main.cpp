// Dragging a junction of a city, beside the same drag on a map of only the ten roads round it.
// Usage: bench_drag [MAP]

#include "core/editing/editor.h"
#include "core/editing/excerpt.h"
#include "core/editing/shapes.h"
#include "core/formats/open.h"
#include "core/map/level/level_memo.h"
#include "tests/bench/peers.h"

namespace backlot::bench {
namespace {

using namespace edit;

constexpr std::size_t kJunctions = 25;
constexpr std::size_t kSmallMap = 10;  // roads
constexpr int kMoves = 30;

/// Sums over all drags, in seconds.
struct Cost {
    double moves = 0;
    double drop = 0;
    double lanes = 0;
    double level = 0;
};

/// What the window leaves to other threads after an edit; here it is timed on one.
void rebuild(const Scene& scene, LevelMemo& memo, Cost& cost) {
    const Workers one(1);
    std::optional<Map> map;
    cost.lanes += secondsFor([&] { map = orThrow(compileMap(scene.setup.map, one)); }, kThreadClock);
    cost.level += secondsFor([&] { buildLevel(*map, one, &memo); }, kThreadClock);
}

/// A move is all that the window's thread does, up to the sketch that it paints.
void drag(Editor& editor, LevelMemo& memo, Vec2 node, Cost& cost) {
    const Bounds view = Bounds{node, node}.grown(100);
    editor.setTool(ToolKind::Select);
    editor.move({.at = node, .reach = 2});
    const auto moves = [&] {
        editor.press({.at = node, .reach = 2});
        for (const Vec2 at : circleAt(node, 5, kMoves)) {
            editor.move({.at = at, .reach = 2});
            editor.sketch(view, 0.2);
        }
    };
    cost.moves += secondsFor(moves, kThreadClock);
    cost.drop += secondsFor([&] { editor.release({.at = node + Vec2(4, 3), .reach = 2, .control = true}); },
                            kThreadClock);
    if (editor.document().undoName() != "Move Node") {
        throw std::runtime_error("the drag moved no node");
    }
    rebuild(editor.scene(), memo, cost);
    editor.undo();
    editor.select({});
}

/// The roads at a node, and then those beyond, until there are ten.
Scene tenRoadsRound(const SceneIndex& index, const Node& node) {
    Selection roads{{ItemKind::Node, node.id}};
    for (int ring = 0; ring < 10; ++ring) {
        for (const ItemRef& road : withAdjoiningRoads(index, roads)) {
            if (roads.size() <= kSmallMap) {
                roads.insert(road);
            }
        }
    }
    return excerptOf(index, roads);
}

void compare(const std::filesystem::path& file) {
    Progress progress;
    const auto city = std::make_shared<const Scene>(orThrow(openFile(file, {}, progress)));
    const SceneIndex index(*city);
    std::vector<Node> junctions;
    std::ranges::copy_if(index.map().nodes, std::back_inserter(junctions), [&](const Node& node) {
        return index.roadsAt(node.id).size() > 2 && node.at.z == 0;
    });
    const std::size_t count = std::min(kJunctions, junctions.size());
    Editor large;
    Editor small;
    large.open(city);
    Cost inCity;
    Cost inYard;
    Cost opening;
    LevelMemo ofCity;
    rebuild(*city, ofCity, opening);
    for (std::size_t i = 0; i < count; ++i) {
        const Node& node = junctions[i * junctions.size() / count];
        small.open(std::make_shared<const Scene>(tenRoadsRound(index, node)));
        Cost untimed;
        LevelMemo ofYard;
        rebuild(small.scene(), ofYard, untimed);
        drag(large, ofCity, Vec2(node.at), inCity);
        drag(small, ofYard, Vec2(node.at), inYard);
    }
    fmt::print(
        "{}: {} roads and {} buildings. The mean of {} junctions, in ms.\n\n{:<44} {:>9} {:>9} {:>7}\n",
        file.filename().string(), index.map().roads.size(), index.map().buildings.size(), count, "", "City",
        "Ten roads", "Ratio");
    const auto print = [&](const char* what, double own, double peer, double times) {
        fmt::print("{:<44} {:9.2f} {:9.2f} {:7.2f}\n", what, own * 1000 / times, peer * 1000 / times,
                   own / peer);
    };
    const auto drags = static_cast<double>(count);
    print("Each move, with its lanes and turns", inCity.moves, inYard.moves, drags * kMoves);
    print("The drop, with its undo step", inCity.drop, inYard.drop, drags);
    print("Then in the background: lanes and junctions", inCity.lanes, inYard.lanes, drags);
    print("And the level's triangles", inCity.level, inYard.level, drags);
    fmt::print("\nOn opening the city, its level took {:.0f} ms.\n", opening.level * 1000);
}

}  // namespace
}  // namespace backlot::bench

int main(int argc, char** argv) {
    const char* shared = std::getenv("BACKLOT_SHARED");
    const auto usual = std::filesystem::path(shared ? shared : "../shared") / "data/osm/monaco.osm.pbf";
    if (argc < 2 && !std::filesystem::exists(usual)) {
        fmt::print("Skipped: {} is absent. Name a map to time that instead.\n", usual.string());
        return 0;
    }
    return backlot::bench::statusOf([&] { backlot::bench::compare(argc < 2 ? usual : argv[1]); });
}
