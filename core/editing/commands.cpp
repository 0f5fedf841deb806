#include "core/editing/commands.h"

#include "core/editing/excerpt.h"
#include "core/editing/references.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/draping.h"
#include "core/editing/roads/reshaping.h"
#include "core/editing/shapes.h"
#include "core/formats/mesh/mesh_import.h"
#include "core/scene/scene_file.h"

namespace backlot::edit {
namespace {

void forSelectedRoads(Editor& editor, const std::string& verb,
                      const std::function<void(Scene&, const std::string& road)>& change) {
    const std::vector<std::string> roads = idsOf(editor.selection(), ItemKind::Road);
    editor.edit(verb + (roads.size() == 1 ? " Road" : " Roads"), [&](Scene& scene) {
        for (const std::string& road : roads) {
            change(scene, road);
        }
    });
}

Selection everythingIn(const Scene& scene) {
    Selection all;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            std::ranges::for_each(list, [&](const auto& item) { all.insert({kind, item.id}); });
        },
        scene);
    return all;
}

}  // namespace

void selectAll(Editor& editor) {
    Selection all = everythingIn(editor.scene());
    std::erase_if(all, [&](const ItemRef& ref) { return !editor.canPick(ref.kind); });
    editor.setTool(ToolKind::Select);
    editor.select(std::move(all));
}

void deleteSelection(Editor& editor) {
    const Selection selection = editor.selection();
    editor.edit("Delete " + titleOf(selection), [&](Scene& scene) {
        if (selection.size() == 1 && hasKind(selection, ItemKind::Node)) {
            joinRoadsAt(scene, selection.begin()->id);
        }
        eraseItems(scene, selection);
    });
}

void rotateSelection(Editor& editor, double degrees) {
    const Bounds bounds = editor.index().boundsOf(editor.selection());
    const Motion turn{Vec2(0), degrees, bounds.empty() ? Vec2(0) : bounds.centre()};
    editor.move("Rotate " + titleOf(editor.selection()),
                [&](Scene& scene) { moveItems(scene, editor.selection(), turn); });
}

void duplicateSelection(Editor& editor, Vec2 shift) {
    editor.add("Duplicate " + titleOf(editor.selection()), [&](Scene& scene) {
        return insertExcerpt(scene, excerptOf(editor.index(), editor.selection()), shift);
    });
}

std::string copyOfSelection(const Editor& editor) {
    Scene excerpt = excerptOf(editor.index(), editor.selection());
    dropStaleReferences(excerpt);
    // It may be pasted into a scene in any folder.
    for (PlacedMesh& mesh : excerpt.setup.map.meshes) {
        mesh.file = mesh.geometry ? mesh.geometry->source.generic_string() : mesh.file;
    }
    return sceneText(excerpt);
}

Result<> paste(Editor& editor, std::string_view text, Vec2 at) {
    Result<Scene> excerpt = readScene(text);
    if (!excerpt) {
        return failure("", "the clipboard holds no part of a scene");
    }
    for (PlacedMesh& mesh : excerpt->setup.map.meshes) {
        for (const PlacedMesh& own : editor.scene().setup.map.meshes) {
            mesh.geometry = own.geometry && own.geometry->source == mesh.file ? own.geometry : mesh.geometry;
        }
    }
    Progress progress;
    if (const std::vector<Error> errors = loadMeshes(*excerpt, progress); !errors.empty()) {
        return failure(errors.front());
    }
    const Selection items = everythingIn(*excerpt);
    const Bounds bounds = SceneIndex(*excerpt).boundsOf(items);
    const Vec2 shift = bounds.empty() ? Vec2(0) : glm::round(at - bounds.centre());
    editor.setTool(ToolKind::Select);
    return editor.add("Paste " + titleOf(items),
                      [&](Scene& scene) { return insertExcerpt(scene, *excerpt, shift); });
}

void splitSelectedRoads(Editor& editor, const std::optional<Vec2>& near) {
    const SceneIndex& index = editor.index();
    forSelectedRoads(editor, "Split", [&](Scene& scene, const std::string& id) {
        const std::size_t road = index.find({ItemKind::Road, id})->index;
        const RoadShape& shape = index.shapeOf(road);
        const double along = near ? nearestSpot(shape, *near).section.distance : 0;
        splitRoad(scene, id, nodeNear(index, road, along).empty() ? along : shape.length() / 2);
    });
}

std::vector<std::string> joinableNodes(const Editor& editor) {
    const SceneIndex& index = editor.index();
    const Selection& selection = editor.selection();
    std::set<std::string> nodes;
    for (const ItemRef& ref : selection) {
        if (ref.kind == ItemKind::Node) {
            nodes.insert(ref.id);
        } else if (ref.kind == ItemKind::Road) {
            const Road& road = index.map().roads[index.find(ref)->index];
            nodes.insert({road.from, road.to});
        }
    }
    std::vector<std::string> joinable;
    std::ranges::copy_if(nodes, std::back_inserter(joinable), [&](const std::string& node) {
        const auto isSelected = [&](std::size_t road) {
            return selection.contains(index.refOf({ItemKind::Road, road}));
        };
        return index.roadsAt(node).size() == 2 &&
               (selection.contains({ItemKind::Node, node}) ||
                std::ranges::all_of(index.roadsAt(node), isSelected)) &&
               canJoinAt(index.map(), node);
    });
    return joinable;
}

void joinSelectedRoads(Editor& editor) {
    const std::vector<std::string> nodes = joinableNodes(editor);
    editor.edit("Join Roads", [&](Scene& scene) {
        for (const std::string& node : nodes) {
            joinRoadsAt(scene, node);
        }
    });
}

void reverseSelectedRoads(Editor& editor) {
    forSelectedRoads(editor, "Reverse", reverseRoad);
}

void drapeSelectedRoads(Editor& editor) {
    const MeshSurfaces terrain(editor.scene().setup.map.meshes);
    forSelectedRoads(editor, "Drape",
                     [&](Scene& scene, const std::string& road) { drapeRoad(scene, road, terrain); });
}

void addMesh(Editor& editor, PlacedMesh mesh) {
    editor.setTool(ToolKind::Select);
    editor.add("Add Mesh", [&](Scene& scene) {
        if (!checkNewId(scene, {ItemKind::Mesh, {}}, mesh.id)) {
            mesh.id = IdMaker(scene).next("mesh");
        }
        scene.setup.map.meshes.push_back(mesh);
        return Selection{{ItemKind::Mesh, mesh.id}};
    });
}

void replaceGeometry(Editor& editor, const std::vector<PlacedMesh>& meshes) {
    editor.edit("Reimport Meshes", [&](Scene& scene) {
        for (const PlacedMesh& read : meshes) {
            if (PlacedMesh* own = findById(scene.setup.map.meshes, read.id); own && read.geometry) {
                own->file = read.file;
                own->geometry = read.geometry;
            }
        }
    });
}

void addOrders(Editor& editor, std::span<const Command> orders) {
    editor.edit(orders.size() == 1 ? "Add Order" : "Add Orders", [&](Scene& scene) {
        for (const Command& order : orders) {
            if (order.action == Action::Focus && order.frame == 0 &&
                std::holds_alternative<Place>(order.target)) {
                scene.setup.focus = Place{tidied(std::get<Place>(order.target).at)};
            } else {
                // A click gives sixteen digits. A run's order keeps them, since it must act as it did.
                auto* place = std::get_if<Place>(&scene.setup.script.emplace_back(order).target);
                if (place && order.frame == 0) {
                    place->at = tidied(place->at);
                }
            }
        }
        dropOrdersForNobody(scene);
    });
}

}  // namespace backlot::edit
