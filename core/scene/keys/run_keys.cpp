#include "core/scene/built_in_types.h"
#include "core/scene/condition/condition.h"
#include "core/scene/keys/codecs.h"
#include "core/scene/keys/references.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

#include <array>

namespace backlot {
namespace {

using namespace codec;
using Kind = Reading::Kind;

/// One of the built-in types, in any letter case.
struct TypeName {
    std::vector<std::string> names;

    std::string read(const Cursor& at) const { return names[chooseWord(at, names)]; }
    static Json write(const std::string& name) { return name; }
    Json schema() const { return wordSchema(names); }
};

void checkPedCount(const Cursor& at, const PedSetup&, const Scene& scene) {
    if (scene.setup.peds.size() >= kMaxPeds) {
        at.fail(fmt::format("a scene holds at most {} peds; a crowd can hold more", kMaxPeds));
    }
}

ListRules<PedSetup> pedRules() {
    return {"peds",
            {
                key("id", &PedSetup::id, Text{}),
                key("at", &PedSetup::at, Optional<MapPoint>{}),
                key("heading", &PedSetup::heading, Number{-3600, 3600}),
                key("wanted", &PedSetup::wanted, Whole{0, 255}),
            },
            Kind::Ped,
            checkPedCount};
}

ListRules<VehicleSetup> vehicleRules() {
    std::vector<std::string> types;
    for (const VehicleType& type : builtInVehicleTypes()) {
        if (!type.towed) {
            types.push_back(type.name);
        }
    }
    return {"vehicles",
            {
                key("id", &VehicleSetup::id, Text{}),
                key("type", &VehicleSetup::type, TypeName{types}),
                requiredKey("at", &VehicleSetup::at, MapPoint{}),
                key("heading", &VehicleSetup::heading, Number{-3600, 3600}),
                key("speed", &VehicleSetup::speed, Number{0, kMaxSpeed}),
                key("pinned", &VehicleSetup::pinned, Truth{}),
                key("ability", &VehicleSetup::ability, Number{0, 1}),
                key("aggression", &VehicleSetup::aggression, Number{0, 1}),
                key("driver", &VehicleSetup::driver, IdOf(Kind::Ped)),
                key("passengers", &VehicleSetup::passengers, ListOf<IdOf>{IdOf(Kind::Ped)}),
            },
            Kind::Vehicle};
}

void checkTierNames(const Cursor& that, const Condition& condition) {
    for (const Condition& part : condition.parts) {
        checkTierNames(that, part);
    }
    const auto* path = std::get_if<ValuePath>(&condition.comparison.left);
    const auto* word = std::get_if<Literal>(&condition.comparison.right);
    if (path && word && path->column == TraceColumn::Tier && !word->spelling.starts_with('"') &&
        std::ranges::none_of(keysOf<Tier>(),
                             [&](const std::string& tier) { return sameKeyword(tier, word->spelling); })) {
        that.warn(fmt::format("{} is no tier{}", inQuotes(word->spelling),
                              didYouMean(word->spelling, keysOf<Tier>())));
    }
}

void checkExpectation(const Cursor& at, const Expectation& expectation, const Scene&) {
    if (expectation.by && expectation.always) {
        at.fail(R"(give "by" or "always", not both)");
    }
    const Cursor that = at.require("that");
    const Result<Condition> condition = parseCondition(expectation.that);
    if (!condition) {
        that.fail(condition.error().text());
    }
    checkTierNames(that, *condition);
    for (const ValuePath* path : pathsIn(*condition)) {
        if (!findEntity(at.reading(), path->entity) && !at.reading().find(Kind::Node, path->entity) &&
            !at.reading().find(Kind::Building, path->entity)) {
            that.warn(fmt::format("nothing has the id {}, so each comparison with it is false",
                                  inQuotes(path->entity)));
        }
    }
}

ListRules<Expectation> expectationRules() {
    return {"expect",
            {
                key("by", &Expectation::by, Optional<Number>{{0, kMaxSeconds}}),
                key("always", &Expectation::always, Truth{}),
                requiredKey("that", &Expectation::that, Text{}),
            },
            std::nullopt,
            checkExpectation};
}

/// "at" and "follow" are the two forms of one value.
template <class Form, class Codec>
Key<Scene> focusForm(std::string name, Codec codec) {
    return {
        std::move(name),
        [=](const Cursor& at, Scene& scene) { scene.setup.focus = codec.read(at); },
        [=](const Scene& scene, const Scene& base) -> std::optional<Json> {
            const Form* form = std::get_if<Form>(&scene.setup.focus);
            return form && scene.setup.focus != base.setup.focus ? std::optional(codec.write(*form))
                                                                 : std::nullopt;
        },
    };
}

Key<Scene> focusKey() {
    Key<Scene> focus =
        groupKey("focus", {focusForm<Place>("at", Point{}), focusForm<std::string>("follow", Text{})});
    focus.read = [read = focus.read](const Cursor& at, Scene& scene) {
        if (const std::optional<Cursor> follow = at.find("follow")) {
            if (at.find("at")) {
                at.fail(R"(give "at" or "follow", not both)");
            }
            requireEntity(*follow);
        }
        read(at, scene);
    };
    return focus;
}

template <class Part, class Tuning>
Key<Scene> tuningKey(const std::string& name, Part tuning, std::span<const Term<Tuning>> terms) {
    Keys<Scene> keys;
    for (const Term<Tuning>& term : terms) {
        const auto part = [tuning, member = term.member](auto& scene) -> auto& {
            return tuning(scene).*member;
        };
        keys.push_back(makeKey<Scene>(term.key(), part, Single{term.least, term.most}));
    }
    return groupKey(name, keys);
}

Keys<Scene> lodKeys() {
    return {
        makeKey<Scene>("tier", SCENE_PART(setup.tier), Word<TierChoice>{}),
        makeKey<Scene>("real_within", SCENE_PART(setup.lod.realWithin), Single{}),
        makeKey<Scene>("dummy_within", SCENE_PART(setup.lod.dummyWithin), Single{}),
        makeKey<Scene>("hysteresis", SCENE_PART(setup.lod.hysteresis), Single{}),
        makeKey<Scene>("real_budget", SCENE_PART(setup.lod.realBudget), Whole{0, kMaxTraffic}),
        makeKey<Scene>("dummy_budget", SCENE_PART(setup.lod.dummyBudget), Whole{0, kMaxTraffic}),
        makeKey<Scene>("changes_per_frame", SCENE_PART(setup.lod.changesPerFrame), Whole{1, kMaxTraffic}),
    };
}

Keys<Scene> streamingKeys() {
    return {
        makeKey<Scene>("region_size", SCENE_PART(setup.streaming.regionSize), Single{50, 10000}),
        makeKey<Scene>("within", SCENE_PART(setup.streaming.within), Single{0, 2000}),
        makeKey<Scene>("delay", SCENE_PART(setup.streaming.delay), Single{0, 3600}),
    };
}

}  // namespace

std::vector<FileSection> runSections() {
    return {
        makeKey<Scene>("seed", SCENE_PART(setup.seed), Seed{}),
        groupKey("traffic", {makeKey<Scene>("count", SCENE_PART(setup.trafficCount), Whole{0, kMaxTraffic})}),
        listSection(SCENE_PART(setup.peds), pedRules()),
        makeKey<Scene>("player", SCENE_PART(setup.player), IdOf(Kind::Ped)),
        listSection(SCENE_PART(setup.vehicles), vehicleRules()),
        unitTypesSection(),
        crowdsSection(),
        tuningKey("crowd_tuning", SCENE_PART(setup.crowdTuning), crowdTerms()),
        tuningKey("mission_tuning", SCENE_PART(setup.missionTuning), missionTerms()),
        focusKey(),
        groupKey("lod", lodKeys()),
        groupKey("streaming", streamingKeys()),
        makeKey<Scene>("adapter", SCENE_PART(setup.adapter), Word<AdapterKind>{}),
        scriptSection(),
        listSection(SCENE_PART(expectations), expectationRules()),
    };
}

}  // namespace backlot
