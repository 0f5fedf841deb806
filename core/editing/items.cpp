#include "core/editing/items.h"

#include <fmt/core.h>

#include <charconv>

namespace backlot::edit {
namespace {

struct KindFacts {
    std::string_view list;
    std::string_view title;
    ItemLayer layer;
};

/// In the order of ItemKind.
constexpr KindFacts kFacts[] = {
    {"nodes", "Node", ItemLayer::Roads},
    {"roads", "Road", ItemLayer::Roads},
    {"buildings", "Building", ItemLayer::Buildings},
    {"walls", "Wall", ItemLayer::Props},
    {"props", "Prop", ItemLayer::Props},
    {"meshes", "Mesh", ItemLayer::Meshes},
    {"speed_zones", "Speed Zone", ItemLayer::Zones},
    {"nav_areas", "Navmesh Area", ItemLayer::Zones},
    {"nav_links", "Navmesh Link", ItemLayer::Zones},
    {"traffic_areas", "Traffic Area", ItemLayer::Spawns},
    {"vehicles", "Vehicle", ItemLayer::Spawns},
    {"peds", "Ped", ItemLayer::Spawns},
    {"crowds", "Crowd", ItemLayer::Spawns},
};

const KindFacts& factsOf(ItemKind kind) {
    return kFacts[static_cast<std::size_t>(kind)];
}

/// "road_12" gives "road" and 12; an id with no such ending gives itself and 0.
std::pair<std::string_view, std::uint64_t> stemAndNumber(std::string_view id) {
    const std::size_t mark = id.rfind('_');
    if (mark == std::string_view::npos) {
        return {id, 0};
    }
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(id.data() + mark + 1, id.data() + id.size(), number);
    if (error != std::errc() || end != id.data() + id.size()) {
        return {id, 0};
    }
    return {id.substr(0, mark), number};
}

}  // namespace

bool exists(const Scene& scene, const ItemRef& ref) {
    return withItem(scene, ref, [](const auto&) {});
}

bool hasKind(const Selection& selection, ItemKind kind) {
    const auto first = selection.lower_bound({kind, ""});
    return first != selection.end() && first->kind == kind;
}

std::vector<std::string> idsOf(const Selection& selection, ItemKind kind) {
    std::vector<std::string> ids;
    for (auto ref = selection.lower_bound({kind, ""}); ref != selection.end() && ref->kind == kind; ++ref) {
        ids.push_back(ref->id);
    }
    return ids;
}

ItemLayer layerOf(ItemKind kind) {
    return factsOf(kind).layer;
}

bool isActor(ItemKind kind) {
    return kind >= ItemKind::Vehicle;
}

std::string_view listNameOf(ItemKind kind) {
    return factsOf(kind).list;
}

std::string nounOf(ItemKind kind) {
    std::string noun(factsOf(kind).title);
    std::ranges::transform(noun, noun.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return noun;
}

std::string titleOf(const Selection& selection) {
    if (selection.empty() || selection.begin()->kind != selection.rbegin()->kind) {
        return fmt::format("{} Items", selection.size());
    }
    const ItemKind kind = selection.begin()->kind;
    return selection.size() == 1 ? std::string(factsOf(kind).title)
                                 : fmt::format("{} {}{}", selection.size(), factsOf(kind).title,
                                               kind == ItemKind::Mesh ? "es" : "s");
}

IdMaker::IdMaker(const Scene& scene) {
    const auto note = [&](std::string_view id) {
        if (const auto [stem, number] = stemAndNumber(id); number > 0) {
            std::uint64_t& highest = highest_[std::string(stem)];
            highest = std::max(highest, number);
        }
    };
    forEachList(
        [&](ItemKind, const auto& list) {
            std::ranges::for_each(list, [&](const auto& item) { note(item.id); });
        },
        scene);
}

std::string IdMaker::next(std::string_view stem) {
    const std::string plain(stemAndNumber(stem).first);
    return fmt::format("{}_{}", plain, ++highest_[plain]);
}

std::vector<std::string> placeableTypes(const Scene& scene) {
    std::vector<std::string> names;
    for (const VehicleType& type : scene.setup.vehicleTypes) {
        if (!type.towed) {
            names.push_back(type.name);
        }
    }
    return names;
}

}  // namespace backlot::edit
