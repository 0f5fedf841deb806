#include "core/base/random.h"
#include "core/scene/condition/condition.h"
#include "tests/scene/reading.h"

namespace backlot::test {
namespace {

class SceneMaker {
public:
    explicit SceneMaker(std::uint64_t seed) : random_(seed, {}, 0, "random scene") {}

    Scene make() {
        Scene scene = sceneOf(map());
        Setup& setup = scene.setup;
        setup.seed = random_.next();
        setup.trafficCount = below(3);
        repeat(1, 3, [&] {
            setup.peds.push_back(
                {id(), coin() ? std::optional(place()) : std::nullopt, number(0, 360), below(5)});
        });
        repeat(1, 4, [&] {
            setup.vehicles.push_back({id(), oneOf(std::vector<std::string>{"sedan", "bus", "semi"}), place(),
                                      number(-360, 360), number(0, 30)});
        });
        repeat(0, 3, [&] {
            setup.crowds.push_back({id(), below(999), coin() ? outline() : Outline(), number(0.1, 2),
                                    number(0, 9), below(3), below(3), target(setup)});
        });
        setup.focus = target(setup);
        repeat(0, 6, [&] {
            const auto action = word<Action>();
            if (isForBuilding(action) || action == Action::SendWave) {
                return addCrowdOrder(setup, action);
            }
            if (isTactic(action)) {
                return addTactic(setup, action);
            }
            setup.script.push_back(
                {.frame = below(100'000),
                 .actor = isForPed(action) ? oneOf(setup.peds).id : oneOf(setup.vehicles).id,
                 .action = action,
                 .target = place(),
                 .speed = maybe(0, 30),
                 .wander = coin(),
                 .road = oneOf(setup.map.roads).id,
                 .fault = SeamFault::Late,
                 .vehicle = oneOf(setup.vehicles).id,
                 .seat = below(2),
                 .force = coin(),
                 .door = word<DoorPlace>(),
                 .record = word<StaleRecord>(),
                 .term = "slip",
                 .value = number(0, 1)});
        });
        repeat(0, 3, [&] {
            const std::optional<double> by = maybe(0, 99);
            scene.expectations.push_back({"traffic#0.speed > 1", by, !by && coin()});
        });
        return scene;
    }

private:
    int below(int count) { return static_cast<int>(random_.below(count)); }
    bool coin() { return below(2) == 0; }
    double number(double low, double high) {
        return coin() ? random_.between(low, high) : std::ceil(random_.between(low, high - 1)) + 0.0;
    }
    std::optional<double> maybe(double low, double high) {
        return coin() ? std::optional(number(low, high)) : std::nullopt;
    }
    Vec2 point() { return {number(-9999, 9999), number(-9999, 9999)}; }
    Place place() { return {point(), maybe(-20, 20)}; }

    template <class Enum>
    Enum word() {
        return static_cast<Enum>(random_.below(keysOf<Enum>().size()));
    }
    template <class T>
    const T& oneOf(const std::vector<T>& items) {
        return items[random_.below(items.size())];
    }
    void repeat(int least, int most, const std::function<void()>& add) {
        for (int count = least + below(most - least + 1); count > 0; --count) {
            add();
        }
    }

    std::string text() {
        const std::vector<std::string> pieces = {"a",  " ",  "\"", "\\", "\n", "\x01", "é",
                                                 "漢", "😀", "//", "/*", ",]", "#"};
        std::string made;
        repeat(0, 4, [&] { made += oneOf(pieces); });
        return made;
    }
    std::string id() { return text() + "-" + std::to_string(++ids_); }

    Outline outline() {
        Outline corners;
        repeat(3, 6, [&] { corners.push_back(point()); });
        return corners;
    }

    Target target(const Setup& setup) {
        const std::vector<Target> forms = {Target(), place(), oneOf(setup.vehicles).id};
        return oneOf(forms);
    }

    Road road(const AuthoredMap& map) {
        Road made{id(),
                  oneOf(map.nodes).id,
                  oneOf(map.nodes).id,
                  {},
                  1 + below(3),
                  below(3),
                  number(1, 40),
                  number(2, 5),
                  number(0, 4),
                  word<Curve>(),
                  word<RoadClass>(),
                  coin(),
                  text()};
        repeat(0, 3, [&] { made.via.push_back(place()); });
        made.forwardArrows.resize(coin() ? made.forward : 0, {word<TurnDirection>()});
        made.backwardArrows.resize(coin() ? made.backward : 0);
        return made;
    }

    AuthoredMap map() {
        AuthoredMap made{.driveOn = word<DrivingSide>(), .credit = text()};
        if (coin()) {
            made.ground = boundsOf(outline());
        }
        repeat(1, 5, [&] {
            made.nodes.push_back({id(), {point(), maybe(-9, 9).value_or(0)}, word<Control>(), coin()});
        });
        repeat(1, 5, [&] { made.roads.push_back(road(made)); });
        repeat(0, 2, [&] {
            const Road& turning = oneOf(made.roads);
            made.bans.push_back({turning.id, turning.to, turning.id});
        });
        repeat(0, 3, [&] {
            made.buildings.push_back({id(), outline(), maybe(-9, 9).value_or(0), number(1, 99)});
        });
        repeat(0, 2, [&] { made.speedZones.push_back({id(), outline(), number(1, 20)}); });
        return made;
    }

    void addCrowdOrder(backlot::Setup& setup, Action action) {
        if (isForBuilding(action) && !setup.map.buildings.empty()) {
            setup.script.push_back({.action = action, .target = oneOf(setup.map.buildings).id});
        } else if (action == Action::SendWave && !setup.crowds.empty()) {
            setup.script.push_back({.actor = oneOf(setup.crowds).id, .action = action});
        }
    }

    void addTactic(backlot::Setup& setup, Action action) {
        setup.script.push_back({.actor = oneOf(setup.vehicles).id,
                                .action = action,
                                .target = oneOf(setup.peds).id,
                                .distance = maybe(0, 99),
                                .height = maybe(-50, 50),
                                .offset = coin() ? std::optional(Vec2(number(-60, 60), 3)) : std::nullopt,
                                .siren = word<SirenPolicy>()});
    }

    Random random_;
    int ids_ = 0;
};

auto partsOf(const Scene& scene) {
    const Setup& setup = scene.setup;
    return std::tie(setup.seed, setup.map, setup.focus, setup.trafficCount, setup.vehicles, setup.crowds,
                    setup.script, scene.expectations);
}

TEST(SceneProperty, RandomScenesComeBackEqualAndSaveToTheSameBytes) {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        const Scene made = SceneMaker(seed).make();
        const std::string text = sceneText(made);
        const Scene read = must(readScene(text));
        ASSERT_TRUE(partsOf(read) == partsOf(made)) << text;
        ASSERT_EQ(sceneText(read), text);
        ASSERT_THAT(warningsOf(read), testing::IsEmpty());
    }
}

TEST(SceneProperty, EveryTruncationIsRefusedWithItsLine) {
    const std::string text = contentsOf(versionOneFixture());
    for (std::size_t size = 0; size <= text.rfind('}'); ++size) {
        ASSERT_THAT(errorOf(readScene(text.substr(0, size))), testing::StartsWith("line ")) << size;
    }
}

std::string mutated(std::string text, Random& random, std::span<const std::string_view> pieces) {
    for (std::size_t edits = 1 + random.below(2); edits > 0; --edits) {
        const std::size_t at = random.below(text.size() + 1);
        text.replace(at, random.below(3), pieces[random.below(pieces.size())]);
    }
    return text;
}

/// Puts another value in place of one somewhere inside, which a change of bytes seldom does.
void replaceAValue(Json& json, Random& random, const Json& other) {
    auto* items = std::get_if<Json::Array>(&json.value);
    auto* members = std::get_if<Json::Object>(&json.value);
    if (members && !members->empty() && random.below(8) != 0) {
        replaceAValue((*members)[random.below(members->size())].second, random, other);
    } else if (items && !items->empty() && random.below(8) != 0) {
        replaceAValue((*items)[random.below(items->size())], random, other);
    } else {
        json = other;
    }
}

/// Returns whether it was read.
bool checkIsRefusedOrStable(const std::string& text) {
    const Result<Scene> scene = readScene(text, versionOneFixture());
    if (!scene) {
        const Error& error = scene.error();
        EXPECT_FALSE(error.file.empty() || error.cause.empty() || error.place.empty()) << error.text();
        return false;
    }
    const std::string saved = sceneText(*scene);
    EXPECT_EQ(sceneText(must(readScene(saved, versionOneFixture()))), saved) << text;
    return true;
}

TEST(SceneProperty, MutantsAreRefusedWithAPlaceOrElseSaveStably) {
    constexpr std::array<std::string_view, 16> kPieces = {"",  "0", "-", "9e9", "\"", "\\", ",",    "[",
                                                          "]", "{", "}", "x",   "/*", "//", "\xFF", "#"};
    const Json::Array values = {Json(),
                                true,
                                -1,
                                0,
                                0.5,
                                1e300,
                                "",
                                "car",
                                "p1",
                                "rig",
                                "cross",
                                Json::Array{},
                                Json::Array{1, 2},
                                Json::Object{}};
    const std::string text = contentsOf(versionOneFixture());
    const Json whole = parseJson(text).value();
    int read = 0;
    for (std::uint64_t seed = 0; seed < 3000 && !HasFailure(); ++seed) {
        Random random(seed, {}, 0, "mutant scene");
        Json json = whole;
        replaceAValue(json, random, values[random.below(values.size())]);
        read += checkIsRefusedOrStable(jsonLine(json)) ? 1 : 0;
        read += checkIsRefusedOrStable(mutated(text, random, kPieces)) ? 1 : 0;
    }
    EXPECT_GT(read, 300);
    EXPECT_LT(read, 5000);
}

TEST(SceneProperty, MutantConditionsParseOrNameAColumn) {
    constexpr std::array<std::string_view, 11> kPieces = {"",      "(",    ")", "'", "\"",  ".",
                                                          " not ", " or ", "=", "<", "\xFF"};
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        Random random(seed, {}, 0, "mutant condition");
        const std::string text =
            mutated("not (a#1.x <= -2.5 or 'b c'.s.f != far) and c.s.flag", random, kPieces);
        const Result<Condition> condition = parseCondition(text);
        ASSERT_TRUE(condition || condition.error().place.starts_with("column ")) << text;
    }
}

}  // namespace
}  // namespace backlot::test
