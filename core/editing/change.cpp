#include "core/editing/change.h"

#include "core/scene/scene_file.h"

#include <unordered_set>

namespace backlot::edit {
namespace {

void swapLongLists(Scene& a, Scene& b) {
    a.setup.map.nodes.swap(b.setup.map.nodes);
    a.setup.map.roads.swap(b.setup.map.roads);
    a.setup.map.buildings.swap(b.setup.map.buildings);
}

Scene restOf(Scene& scene) {
    Scene aside;
    swapLongLists(scene, aside);
    Scene rest = scene;
    swapLongLists(scene, aside);
    return rest;
}

/// The file's text is the one description of all that a scene holds, apart from its meshes' triangles.
bool areAlike(Scene a, Scene b) {
    a.base = b.base = nullptr;
    return sceneText(a) == sceneText(b) && std::ranges::equal(a.setup.map.meshes, b.setup.map.meshes, {},
                                                              &PlacedMesh::geometry, &PlacedMesh::geometry);
}

}  // namespace

template <class Item>
Change::Splices<Item> Change::splicesOf(const std::vector<Item>& before, const std::vector<Item>& after) {
    Splices<Item> splices;
    std::unordered_set<std::string_view> staying;
    std::size_t old = 0;
    for (std::size_t now = 0; old < before.size() || now < after.size();) {
        const bool both = old < before.size() && now < after.size();
        if (both && before[old] == after[now]) {
            ++old;
            ++now;
            continue;
        }
        if (splices.empty() || splices.back().index + splices.back().count != now) {
            splices.push_back({now});
        }
        const bool replaced = both && before[old].id == after[now].id;
        for (std::size_t i = 0; both && !replaced && staying.size() < after.size() && i < after.size(); ++i) {
            staying.insert(after[i].id);
        }
        const bool removed = old < before.size() && !replaced && (!both || !staying.contains(before[old].id));
        if (replaced || removed) {
            splices.back().items.push_back(before[old++]);
        }
        if (!removed) {
            ++splices.back().count;
            ++now;
        }
    }
    return splices;
}

template <class Item>
void Change::exchange(Splices<Item>& splices, std::vector<Item>& list) {
    std::vector<Item> result;
    auto next = list.begin();
    for (Splice<Item>& splice : splices) {
        const auto first = list.begin() + splice.index;
        std::move(next, first, std::back_inserter(result));
        next = first + splice.count;
        Splice<Item> reverse{result.size(), splice.items.size()};
        std::move(first, next, std::back_inserter(reverse.items));
        std::ranges::move(splice.items, std::back_inserter(result));
        splice = std::move(reverse);
    }
    std::move(next, list.end(), std::back_inserter(result));
    list = std::move(result);
}

std::unique_ptr<Change> Change::between(Scene& before, Scene& after) {
    auto change = std::make_unique<Change>();
    change->nodes_ = splicesOf(before.setup.map.nodes, after.setup.map.nodes);
    change->roads_ = splicesOf(before.setup.map.roads, after.setup.map.roads);
    change->buildings_ = splicesOf(before.setup.map.buildings, after.setup.map.buildings);
    change->rest_ = restOf(before);
    const bool alike = change->nodes_.empty() && change->roads_.empty() && change->buildings_.empty() &&
                       areAlike(change->rest_, restOf(after));
    return alike ? nullptr : std::move(change);
}

void Change::exchange(Scene& scene) {
    std::swap(scene, rest_);
    swapLongLists(scene, rest_);
    exchange(nodes_, scene.setup.map.nodes);
    exchange(roads_, scene.setup.map.roads);
    exchange(buildings_, scene.setup.map.buildings);
}

}  // namespace backlot::edit
