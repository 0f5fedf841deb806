#include "core/editing/excerpt.h"

#include "core/editing/references.h"
#include "core/editing/seating.h"
#include "core/editing/shapes.h"

namespace backlot::edit {
namespace {

void copyWhatNamesOnly(const Selection& selection, const Scene& from, Scene& to) {
    const auto has = [&](const std::string& id) {
        return std::ranges::any_of(keysOf<ItemKind>(), [&](const std::string& key) {
            const ItemKind kind = *enumFromKey<ItemKind>(key);
            return (isActor(kind) || kind == ItemKind::Building) && selection.contains({kind, id});
        });
    };
    const auto holds = [&](const Target& target) {
        const auto* name = std::get_if<std::string>(&target);
        return !name || has(*name);
    };
    std::ranges::copy_if(from.setup.script, std::back_inserter(to.setup.script), [&](const Command& order) {
        if (isForBuilding(order.action)) {
            return holds(order.target);
        }
        return has(order.actor) && holds(order.target) && (order.vehicle.empty() || has(order.vehicle));
    });
    for (CrowdSetup& crowd : to.setup.crowds) {
        crowd.goal = holds(crowd.goal) ? crowd.goal : Target();
        crowd.base = selection.contains({ItemKind::Building, crowd.base}) ? crowd.base : "";
    }
    std::ranges::copy_if(from.setup.unitTypes, std::back_inserter(to.setup.unitTypes),
                         [&](const UnitType& type) {
                             return std::ranges::count(to.setup.crowds, type.id, &CrowdSetup::type) > 0;
                         });
    std::ranges::copy_if(from.setup.map.bans, std::back_inserter(to.setup.map.bans), [&](const TurnBan& ban) {
        return selection.contains({ItemKind::Road, ban.from}) && selection.contains({ItemKind::Road, ban.to});
    });
}

Selection withOccupants(const SceneIndex& index, Selection selection) {
    for (const std::string& id : idsOf(selection, ItemKind::Vehicle)) {
        if (const auto entry = index.find({ItemKind::Vehicle, id})) {
            for (const std::string& ped : occupantsOf(index.scene().setup.vehicles[entry->index])) {
                selection.insert({ItemKind::Ped, ped});
            }
        }
    }
    return selection;
}

/// A ped that is copied without its vehicle needs somewhere to stand.
void standThoseLeftOut(const Scene& from, Scene& excerpt) {
    for (PedSetup& ped : excerpt.setup.peds) {
        const VehicleSetup* vehicle = vehicleSeating(from, ped.id);
        if (vehicle && !vehicleSeating(excerpt, ped.id)) {
            ped.at = placeBeside(from, *vehicle, ped.id);
        }
    }
}

/// Returns the id under which the scene has the type. Another type of its id must not change the scene's
/// crowds.
std::string adoptUnitType(Setup& setup, UnitType type) {
    const std::string stem = type.id;
    for (int number = 2; setup.findUnitType(type.id); ++number) {
        if (*setup.findUnitType(type.id) == type) {
            return type.id;
        }
        type.id = stem + "_" + std::to_string(number);
    }
    setup.unitTypes.push_back(type);
    return type.id;
}

}  // namespace

Scene excerptOf(const SceneIndex& index, const Selection& chosen) {
    const Selection selection = withOccupants(index, chosen);
    std::map<ItemKind, std::set<std::size_t>> wanted;
    for (const ItemRef& ref : selection) {
        const std::optional<SceneIndex::Entry> entry = index.find(ref);
        if (!entry) {
            continue;
        }
        wanted[ref.kind].insert(entry->index);
        if (ref.kind == ItemKind::Road) {
            const Road& road = index.map().roads[entry->index];
            for (const std::string& end : {road.from, road.to}) {
                wanted[ItemKind::Node].insert(index.find({ItemKind::Node, end})->index);
            }
        }
    }
    Scene excerpt;
    excerpt.setup.map.driveOn = index.map().driveOn;
    excerpt.setup.vehicleTypes = index.scene().setup.vehicleTypes;
    excerpt.setup.stockUnitTypes = index.scene().setup.stockUnitTypes;
    forEachList(
        [&](ItemKind kind, const auto& all, auto& some) {
            std::ranges::transform(wanted[kind], std::back_inserter(some),
                                   [&](std::size_t i) { return all[i]; });
        },
        index.scene(), excerpt);
    copyWhatNamesOnly(selection, index.scene(), excerpt);
    standThoseLeftOut(index.scene(), excerpt);
    return excerpt;
}

Selection withAdjoiningRoads(const SceneIndex& index, Selection selection) {
    std::vector<std::string> nodes = idsOf(selection, ItemKind::Node);
    for (const std::string& id : idsOf(selection, ItemKind::Road)) {
        if (const auto entry = index.find({ItemKind::Road, id})) {
            nodes.push_back(index.map().roads[entry->index].from);
            nodes.push_back(index.map().roads[entry->index].to);
        }
    }
    for (const std::string& node : nodes) {
        for (const std::size_t road : index.roadsAt(node)) {
            selection.insert({ItemKind::Road, index.map().roads[road].id});
        }
    }
    return selection;
}

Selection insertExcerpt(Scene& scene, Scene excerpt, Vec2 shift) {
    dropStaleReferences(excerpt);
    Selection originals;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            std::ranges::for_each(list, [&](const auto& item) { originals.insert({kind, item.id}); });
        },
        excerpt);
    moveItems(excerpt, originals, {shift});

    IdMaker ids(scene);
    Selection added;
    for (const ItemRef& ref : originals) {
        ItemRef fresh{ref.kind, ids.next(ref.id)};
        while (!checkNewId(excerpt, ref, fresh.id)) {
            fresh.id = ids.next(keyOf(ref.kind));
        }
        renameItem(excerpt, ref, fresh.id);
        added.insert(std::move(fresh));
    }
    for (CrowdSetup& crowd : excerpt.setup.crowds) {
        if (const UnitType* own = findById(excerpt.setup.unitTypes, crowd.type)) {
            crowd.type = adoptUnitType(scene.setup, *own);
        }
    }
    const auto append = [](auto& to, auto& from) { std::ranges::move(from, std::back_inserter(to)); };
    forEachList([&](ItemKind, auto& to, auto& from) { append(to, from); }, scene, excerpt);
    append(scene.setup.map.bans, excerpt.setup.map.bans);
    append(scene.setup.script, excerpt.setup.script);
    return added;
}

}  // namespace backlot::edit
