#include "core/editing/item_properties.h"

#include "core/editing/references.h"
#include "core/editing/roads/laying.h"
#include "core/editing/seating.h"
#include "core/editing/shapes.h"
#include "core/map/solids.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

constexpr Range kPlan{-kFurthestEdit, kFurthestEdit, "m"};
constexpr Range kLevel{-kMaxHeight, kMaxHeight, "m"};
constexpr Range kLength{0.01, kMaxHeight, "m"};
constexpr Range kHeading{-360, 360, "°"};
constexpr Range kSpeedLimit{0.1, kMaxSpeed, "m/s"};
constexpr const char* kHeadingHelp = "Anticlockwise from east";
constexpr const char* kSpeedHelp = "8.3 m/s is 30 km/h, 13.9 is 50 and 27.8 is 100";

template <class Item>
void describePosition(Sheet<Item>& sheet) {
    sheet.number("East", PART(at.x), kPlan);
    sheet.number("North", PART(at.y), kPlan);
    sheet.number("Up", PART(at.z), kLevel);
}

void describe(Sheet<Node>& sheet, const Scene& /*scene*/) {
    describePosition(sheet);
    sheet.choice("Control", PART(control), "Auto gives the main road priority");
    sheet.plain("Map edge", PART(edge), "The map ends here, so traffic leaves and enters");
    sheet.number("Radius", PART(radius), {0, kMaxNodeRadius, "m"},
                 "Lanes end this far from the node, or at a road's last point if that is nearer");
}

void describe(Sheet<Road>& sheet, const Scene& /*scene*/) {
    sheet.plain("Name", PART(name), "Shown to people");
    sheet.choice(
        "Preset", keysOf<RoadPreset>(), "Sets the lanes, class, speed limit and pavements",
        [](const Road& road) {
            return static_cast<std::size_t>(presetOf(road).value_or(RoadPreset{UINT8_MAX}));
        },
        [](Road& road, std::size_t index) { applyPreset(road, static_cast<RoadPreset>(index)); });
    const auto lanes = [&](const char* label, int Road::*own, int Road::*other,
                           std::vector<LaneArrows> Road::*arrows) {
        const auto put = [=](Road& road, double count) {
            (road.*arrows).resize(road.*own == count ? (road.*arrows).size() : 0);
            road.*own = static_cast<int>(count);
            road.*other = std::max(road.*other, count == 0 ? 1 : 0);
        };
        sheet
            .number(
                label, {0, kMaxLanes}, "With none, the road is one-way",
                [=](const Road& road) { return road.*own; }, put)
            .type = Property::Type::Whole;
    };
    lanes("Lanes forward", &Road::forward, &Road::backward, &Road::forwardArrows);
    lanes("Lanes back", &Road::backward, &Road::forward, &Road::backwardArrows);
    sheet.number("Speed limit", PART(speed), kSpeedLimit, kSpeedHelp);
    sheet.number("Lane width", PART(laneWidth), {1, 20, "m"});
    sheet.number("Pavement", PART(pavement), {0, 50, "m"}, "Its width on each side");
    sheet.choice("Class", PART(roadClass), "A higher class has right of way");
    sheet.choice("Curve", PART(curve),
                 "A smooth curve through the points, or straights with rounded corners");
    sheet.plain("Roundabout", PART(roundabout), "Part of a ring, which has right of way");
}

void describe(Sheet<Building>& sheet, const Scene& /*scene*/) {
    sheet.number("Height", PART(height), kLength, "Above its floor");
    sheet.number("Floor", PART(floor), kLevel, "The height of its base");
    sheet.number("Team", PART(team), {0, 255}, "With a team it is a base, which the other teams attack");
    if (std::ranges::any_of(sheet.things(), [](const Building* building) { return building->team != 0; })) {
        sheet.number("Health", PART(health), {1, kMaxHealth}, "The damage at which it falls");
    }
    sheet.plain("Standing", PART(standing), "At frame 0. If not, crowds cross its plot until it is raised");
}

void describe(Sheet<WallLine>& sheet, const Scene& /*scene*/) {
    sheet.number("Height", PART(height), kLength, "Above its floor");
    sheet.number("Thickness", PART(thickness), {0.01, 100, "m"});
    sheet.number("Floor", PART(floor), kLevel, "The height of its base");
}

void describe(Sheet<Prop>& sheet, const Scene& /*scene*/) {
    sheet.choice("Kind", PART(kind));
    describePosition(sheet);
    sheet.number("Heading", PART(heading), kHeading, kHeadingHelp);
    constexpr std::array kSides{"Length", "Width", "Height"};
    for (int side = 0; side < 3; ++side) {
        const auto put = [side](Prop& prop, double metres) {
            prop.size = sizeOf(prop);
            (*prop.size)[side] = metres;
        };
        sheet.number(
            kSides.at(side), kLength, {}, [side](const Prop& prop) { return sizeOf(prop)[side]; }, put);
    }
    if (std::ranges::count(sheet.things(), PropKind::Gate, &Prop::kind) > 0) {
        sheet.plain("Open", PART(open), "For the whole run");
    }
}

void describe(Sheet<PlacedMesh>& sheet, const Scene& /*scene*/) {
    describePosition(sheet);
    describeMesh(sheet);
}

void describe(Sheet<SpeedZone>& sheet, const Scene& /*scene*/) {
    sheet.number("Speed limit", PART(speed), kSpeedLimit, kSpeedHelp);
}

void describe(Sheet<NavArea>& sheet, const Scene& /*scene*/) {
    sheet.choice("Area", PART(area), "Blocked cuts a hole; the others set what a path costs there");
    sheet.number("Floor", PART(floor), kLevel, "It paints surfaces from about here up");
    sheet.number("Height", PART(height), kLength, "Above its floor");
}

void describe(Sheet<NavLink>& sheet, const Scene& /*scene*/) {
    sheet.number("Start height", PART(from.z), kLevel);
    sheet.number("End height", PART(to.z), kLevel);
    sheet.plain("Both ways", PART(bothWays));
}

void describe(Sheet<TrafficArea>& sheet, const Scene& /*scene*/) {
    sheet.number("Vehicles", PART(count), {0, kMaxTraffic}, "Those for which it has no room start elsewhere");
}

void describe(Sheet<VehicleSetup>& sheet, const Scene& scene) {
    const std::vector<std::string> types = placeableTypes(scene);
    sheet.choice(
        "Type", types, {},
        [&](const VehicleSetup& own) { return std::ranges::find(types, own.type) - types.begin(); },
        [types](VehicleSetup& own, std::size_t index) { own.type = types[index]; });
    sheet.number("East", PART(at.at.x), kPlan);
    sheet.number("North", PART(at.at.y), kPlan);
    sheet.number("Heading", PART(heading), kHeading, kHeadingHelp);
    sheet.number("Speed", PART(speed), {0, kMaxSpeed, "m/s"}, "At frame 0");
    sheet.number("Ability", PART(ability), {0, 1}, "Of its driver, from 0 to 1");
    sheet.number("Aggression", PART(aggression), {0, 1}, "Of its driver, from 0 to 1");
    sheet.plain("Pinned", PART(pinned), "It is always in the real tier");
}

void describe(Sheet<PedSetup>& sheet, const Scene& scene) {
    const auto standsSomewhere = [&](const PedSetup* ped) {
        return ped->at && !vehicleSeating(scene, ped->id);
    };
    if (std::ranges::all_of(sheet.things(), standsSomewhere)) {
        sheet.number("East", PART(at->at.x), kPlan);
        sheet.number("North", PART(at->at.y), kPlan);
        sheet.number("Heading", PART(heading), kHeading, kHeadingHelp);
    }
    sheet.number("Wanted level", PART(wanted), {0, 255});
}

void describe(Sheet<CrowdSetup>& sheet, const Scene& scene) {
    describeCrowd(sheet, scene.setup);
}

void addIdRow(Properties& rows, Editor& editor, const ItemRef& ref, const std::string& group) {
    const auto rename = [&editor, ref](const PropertyValue& value) {
        const auto& id = std::get<std::string>(value);
        return checkNewId(editor.scene(), ref, id).and_then([&] {
            return editor.add("Rename " + titleOf({ref}), [&](Scene& scene) {
                renameItem(scene, ref, id);
                return Selection{{ref.kind, id}};
            });
        });
    };
    rows.push_back({.type = Property::Type::Text,
                    .group = group,
                    .key = "id",
                    .label = "Id",
                    .help = "Orders, goals and expectations that name it follow a change",
                    .value = ref.id,
                    .store = rename});
}

template <class Item>
void addRowsOf(Properties& rows, Editor& editor, ItemKind kind, const std::vector<Item>& list) {
    Selection refs;
    std::vector<const Item*> things;
    for (const std::string& id : idsOf(editor.selection(), kind)) {
        things.push_back(&list[editor.index().find(*refs.insert({kind, id}).first)->index]);
    }
    if (things.empty()) {
        return;
    }
    const auto apply = [&editor, refs](const std::string& label, const std::function<void(Item&)>& change) {
        return editor.edit(fmt::format("Set {} of {}", label, titleOf(refs)), [&](Scene& scene) {
            forEachList(
                [&](ItemKind own, auto& items) {
                    if constexpr (std::is_same_v<decltype(items), std::vector<Item>&>) {
                        for (const ItemRef& ref : refs) {
                            if (const auto entry = editor.index().find({own, ref.id})) {
                                change(items[entry->index]);
                            }
                        }
                    }
                },
                scene);
            dropStaleReferences(scene);
        });
    };
    if (editor.selection().size() == 1) {
        addIdRow(rows, editor, *refs.begin(), titleOf(refs));
    }
    Sheet<Item> sheet(rows, keyOf(kind), titleOf(refs), std::move(things), apply);
    describe(sheet, editor.scene());
}

void addRowsOfOne(Properties& rows, Editor& editor, const ItemRef& ref) {
    if (ref.kind == ItemKind::Node) {
        addJunctionRows(rows, editor, ref.id);
    } else if (ref.kind == ItemKind::Mesh) {
        const PlacedMesh& mesh = *findById(editor.scene().setup.map.meshes, ref.id);
        rows.push_back(
            noteRow("Mesh", "mesh.file", "File", std::filesystem::path(mesh.file).filename().string()));
        rows.push_back(noteRow("Mesh", "mesh.size", "Size", sizeText(mesh)));
    } else if (ref.kind == ItemKind::Vehicle) {
        addSeatRows(rows, editor, ref.id);
    } else if (ref.kind == ItemKind::Ped) {
        addRoleRows(rows, editor, ref.id);
    }
    if (isActor(ref.kind) || ref.kind == ItemKind::Building) {
        addOrderRows(rows, editor, ref);
    }
}

void addSceneRows(Properties& rows, Editor& editor) {
    const auto apply = [&editor](const std::string& label, const std::function<void(Setup&)>& change) {
        return editor.edit("Set " + label, [&](Scene& scene) { change(scene.setup); });
    };
    Sheet<Setup> sheet(rows, "scene", "Scene", {&editor.scene().setup}, apply);
    sheet.choice("Drive on", PART(map.driveOn), "The side that traffic keeps to");
    sheet.number("Ambient vehicles", PART(trafficCount), {0, kMaxTraffic},
                 "Spread over the whole map, on top of those that are brushed in");
    sheet.number("Seed", PART(seed), {0, 1e15}, "Decides every random choice");
}

}  // namespace

void describeMesh(Sheet<PlacedMesh>& sheet) {
    constexpr Range kScale{kLeastMeshScale, kMostMeshScale, "×"};
    sheet.number("Scale", PART(scale), kScale, "0.01 if the file is in centimetres, 0.0254 in inches");
    sheet.number("Height scale", PART(heightScale), kScale,
                 "On top of the scale. A heightmap's white is 100 m at 1");
    sheet.choice("Up axis", PART(up), "Auto takes the file's own");
    sheet.number("Heading", PART(heading), kHeading, kHeadingHelp);
    sheet.plain("Is the ground", PART(ground),
                "It takes the place of the flat ground, as terrain or a whole level does");
}

std::string sizeText(const PlacedMesh& mesh) {
    if (!mesh.geometry) {
        return "unknown: its file is missing";
    }
    const std::array<Vec3, 8> box = placedBox(mesh);
    return fmt::format("{} × {}, {} high", metresText(glm::distance(box[0], box[1])),
                       metresText(glm::distance(box[1], box[2])), metresText(box[4].z - box[0].z));
}

Properties propertiesOf(Editor& editor) {
    Properties rows;
    const Selection& selection = editor.selection();
    forEachList([&](ItemKind kind, const auto& list) { addRowsOf(rows, editor, kind, list); },
                editor.scene());
    if (hasKind(selection, ItemKind::Crowd)) {
        addGoalRows(rows, editor);
    }
    if (selection.size() == 1) {
        addRowsOfOne(rows, editor, *selection.begin());
    } else if (selection.empty()) {
        addSceneRows(rows, editor);
        addTuningOrderRows(rows, editor);
    }
    return rows;
}

}  // namespace backlot::edit
