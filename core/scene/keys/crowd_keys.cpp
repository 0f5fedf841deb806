#include "core/scene/keys/codecs.h"
#include "core/scene/keys/references.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

namespace backlot {
namespace {

using namespace codec;
using Kind = Reading::Kind;

constexpr Number kUnitRadius{kLeastUnitRadius, kMostUnitRadius};
constexpr Number kUnitSpeed{0, kMaxUnitSpeed};
constexpr Whole kUnitRank{0, 255};

/// Its floor is the lowest height that its corners give.
void readCrowdArea(const Cursor& at, CrowdSetup& crowd) {
    const std::vector<Place> corners = Area::readCorners(at);
    crowd.area = Area::outlineOf(corners);
    for (const Place& corner : corners) {
        crowd.floor = corner.z ? std::min(*corner.z, crowd.floor.value_or(kInfinity)) : crowd.floor;
    }
}

std::optional<Json> writeCrowdArea(const CrowdSetup& crowd, const CrowdSetup& /*defaults*/) {
    if (crowd.area.empty() || !crowd.floor) {
        return crowd.area.empty() ? std::nullopt : std::optional(Area::write(crowd.area));
    }
    Json::Array corners;
    for (const Vec2 corner : crowd.area) {
        corners.push_back(Point::write({corner, crowd.floor}));
    }
    return corners;
}

void checkUnitTypeOf(const Cursor& at, const CrowdSetup& crowd, const Setup& setup) {
    if (!at.find("type") || setup.findUnitType(crowd.type)) {
        return;
    }
    std::vector<std::string> ids;
    for (const std::vector<UnitType>* types : {&setup.unitTypes, &setup.stockUnitTypes}) {
        std::ranges::transform(*types, std::back_inserter(ids), &UnitType::id);
    }
    at.require("type").fail(
        fmt::format("no unit type has the id {}{}", inQuotes(crowd.type), didYouMean(crowd.type, ids)));
}

void checkCrowd(const Cursor& at, const CrowdSetup& crowd, const Scene& scene) {
    if (crowd.id == "traffic") {
        at.require("id").fail(R"("traffic" names the ambient vehicles; choose another id)");
    }
    if (scene.setup.crowds.size() >= kMaxCrowds) {
        at.fail(fmt::format("a scene holds at most {} crowds", kMaxCrowds));
    }
    std::int64_t units = crowd.total();
    for (const CrowdSetup& earlier : scene.setup.crowds) {
        units += earlier.total();
    }
    if (units > kMaxUnits) {
        at.require("count").fail(
            fmt::format("this makes {} units in all; the limit is {}", units, kMaxUnits));
    }
    if (crowd.every < 1) {
        at.require("every").fail("waves must be at least a frame apart, which is 1/30 s");
    }
    checkUnitTypeOf(at, crowd, scene.setup);
}

}  // namespace

FileSection unitTypesSection() {
    return listSection(SCENE_PART(setup.unitTypes),
                       ListRules<UnitType>{"unit_types",
                                           {
                                               requiredKey("id", &UnitType::id, Text{}),
                                               key("radius", &UnitType::radius, kUnitRadius),
                                               key("speed", &UnitType::speed, kUnitSpeed),
                                               key("rank", &UnitType::rank, kUnitRank),
                                               key("health", &UnitType::health, Number{1, kMaxHealth}),
                                               key("damage", &UnitType::damage, Number{0, kMaxHealth}),
                                               key("range", &UnitType::range, Number{0, kMaxSight}),
                                               key("sight", &UnitType::sight, Number{0, kMaxSight}),
                                           },
                                           Kind::UnitType});
}

FileSection crowdsSection() {
    const Keys<CrowdSetup> keys{
        key("id", &CrowdSetup::id, Text{}),
        key("type", &CrowdSetup::type, Text{}),
        key("count", &CrowdSetup::count, Whole{0, kMaxUnits}),
        {"area", readCrowdArea, writeCrowdArea, false, Area::schema()},
        key("radius", &CrowdSetup::radius, Optional<Number>{kUnitRadius}),
        key("speed", &CrowdSetup::speed, Optional<Number>{kUnitSpeed}),
        key("rank", &CrowdSetup::rank, Optional<Whole>{kUnitRank}),
        key("team", &CrowdSetup::team, Whole{0, 255}),
        key("goal", &CrowdSetup::goal, PointOrId{}),
        key("waves", &CrowdSetup::waves, Whole{0, kMaxUnits}),
        key("start", &CrowdSetup::start, Time{}),
        key("every", &CrowdSetup::every, Time{}),
        key("base", &CrowdSetup::base, IdOf(Kind::Building)),
    };
    return listSection(SCENE_PART(setup.crowds),
                       ListRules<CrowdSetup>{"crowds", keys, Kind::Crowd, checkCrowd});
}

}  // namespace backlot
