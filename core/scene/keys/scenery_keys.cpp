#include "core/scene/keys/codecs.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_limits.h"

namespace backlot {
namespace {

using namespace codec;
using Kind = Reading::Kind;

constexpr Number kFloor{-kMaxHeight, kMaxHeight};
constexpr Number kLength{0.01, kMaxHeight};
constexpr Number kHeading{-3600, 3600};
constexpr Number kScale{kLeastMeshScale, kMostMeshScale};

struct Size {
    static Vec3 read(const Cursor& at) {
        if (at.itemCount() != 3) {
            at.failExpecting("[length, width, height]");
        }
        return {kLength.read(at.item(0)), kLength.read(at.item(1)), kLength.read(at.item(2))};
    }
    static Json write(const Vec3& size) { return Json::Array{size.x, size.y, size.z}; }
    static Json schema() { return listSchema(kLength.schema(), 3, 3); }
};

ListRules<WallLine> wallRules() {
    return {"walls",
            {
                key("id", &WallLine::id, Text{}),
                key("height", &WallLine::height, kLength),
                key("thickness", &WallLine::thickness, Number{0.01, 100}),
                key("floor", &WallLine::floor, kFloor),
                requiredKey("line", &WallLine::line, Line{}),
            },
            Kind::Wall};
}

ListRules<Prop> propRules() {
    return {"props",
            {
                key("id", &Prop::id, Text{}),
                key("kind", &Prop::kind, Word<PropKind>{}),
                requiredKey("at", &Prop::at, Position{}),
                key("heading", &Prop::heading, kHeading),
                key("size", &Prop::size, Optional<Size>{}),
                key("open", &Prop::open, Truth{}),
            },
            Kind::Prop};
}

ListRules<PlacedMesh> meshRules() {
    return {"meshes",
            {
                key("id", &PlacedMesh::id, Text{}),
                requiredKey("file", &PlacedMesh::file, Text{}),
                key("at", &PlacedMesh::at, Position{}),
                key("heading", &PlacedMesh::heading, kHeading),
                key("scale", &PlacedMesh::scale, kScale),
                key("height_scale", &PlacedMesh::heightScale, kScale),
                key("up", &PlacedMesh::up, Word<UpAxis>{}),
                key("ground", &PlacedMesh::ground, Truth{}),
            },
            Kind::Mesh};
}

ListRules<NavArea> areaRules() {
    return {"nav_areas",
            {
                key("id", &NavArea::id, Text{}),
                key("area", &NavArea::area, Word<AreaKind>{}),
                key("floor", &NavArea::floor, kFloor),
                key("height", &NavArea::height, kLength),
                requiredKey("outline", &NavArea::outline, Area{}),
            },
            Kind::NavArea};
}

ListRules<NavLink> linkRules() {
    return {"nav_links",
            {
                key("id", &NavLink::id, Text{}),
                requiredKey("from", &NavLink::from, Position{}),
                requiredKey("to", &NavLink::to, Position{}),
                key("both_ways", &NavLink::bothWays, Truth{}),
            },
            Kind::NavLink};
}

ListRules<TrafficArea> trafficAreaRules() {
    return {"traffic_areas",
            {
                key("id", &TrafficArea::id, Text{}),
                alwaysWritten("count", &TrafficArea::count, Whole{0, kMaxTraffic}),
                requiredKey("outline", &TrafficArea::outline, Area{}),
            },
            Kind::TrafficArea};
}

Key<Scene> profileKey(NavProfile profile) {
    Keys<Scene> keys;
    for (const nav::Setting& setting : nav::settingTable()) {
        const auto part = [profile, value = setting.value](auto& scene) -> auto& {
            return scene.setup.map.navmesh.of(profile).*value;
        };
        keys.push_back(makeKey<Scene>(std::string(setting.key), part, Number{setting.least, setting.most}));
    }
    Key<Scene> group = groupKey(keyOf(profile), keys);
    group.read = [profile, read = group.read](const Cursor& at, Scene& scene) {
        read(at, scene);
        if (const auto problem = nav::problemWith(scene.setup.map.navmesh.of(profile))) {
            at.fail(*problem);
        }
    };
    return group;
}

Key<Scene> navmeshKey() {
    Keys<Scene> costs;
    for (std::size_t area = 0; area < NavSetup().costs.size(); ++area) {
        const auto part = [area](auto& scene) -> auto& { return scene.setup.map.navmesh.costs[area]; };
        costs.push_back(makeKey<Scene>(keysOf<AreaKind>()[area], part, Number{kLeastCost, kMostCost}));
    }
    return groupKey("navmesh", {profileKey(NavProfile::Ped), profileKey(NavProfile::Vehicle),
                                profileKey(NavProfile::Large), groupKey("costs", costs)});
}

}  // namespace

std::vector<FileSection> scenerySections() {
    return {
        listSection(SCENE_PART(setup.map.walls), wallRules()),
        listSection(SCENE_PART(setup.map.props), propRules()),
        listSection(SCENE_PART(setup.map.meshes), meshRules()),
        navmeshKey(),
        listSection(SCENE_PART(setup.map.navAreas), areaRules()),
        listSection(SCENE_PART(setup.map.navLinks), linkRules()),
        listSection(SCENE_PART(setup.map.trafficAreas), trafficAreaRules()),
    };
}

}  // namespace backlot
