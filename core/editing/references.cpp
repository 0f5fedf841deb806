#include "core/editing/references.h"

#include "core/editing/seating.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

#include <unordered_map>

namespace backlot::edit {
namespace {

std::string ownerOf(const ItemRef& ref) {
    return fmt::format("{}/{}", listNameOf(ref.kind), ref.id);
}

void moveKeptKeys(Scene& scene, const std::string& from, const std::string& to) {
    if (auto kept = scene.kept.keys.extract(from)) {
        scene.kept.keys[to] = std::move(kept.mapped());
    }
}

template <class Item>
void eraseNumbered(Scene& scene, std::string_view name, std::vector<Item>& list,
                   const std::function<bool(const Item&)>& unwanted) {
    std::vector<Item> staying;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (unwanted(list[i])) {
            scene.kept.keys.erase(fmt::format("{}/{}", name, i));
        } else {
            moveKeptKeys(scene, fmt::format("{}/{}", name, i), fmt::format("{}/{}", name, staying.size()));
            staying.push_back(list[i]);
        }
    }
    list = std::move(staying);
}

/// An id may be that of an actor, a building and a node at once. Orders then mean the first of these.
bool ownsItsName(const Scene& scene, const ItemRef& ref) {
    if (ref.kind != ItemKind::Building && ref.kind != ItemKind::Node) {
        return isActor(ref.kind);
    }
    bool owns = true;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            const bool before = isActor(kind) || (kind == ItemKind::Building && ref.kind == ItemKind::Node);
            owns = owns && !(before && findById(list, ref.id));
        },
        scene);
    return owns;
}

/// The id in "red#41", "rig#trailer" or "cab#driver".
std::string_view makerOf(std::string_view name) {
    return name.substr(0, name.rfind('#'));
}

void rename(std::string& name, const std::string& from, const std::string& to) {
    name = name == from || makerOf(name) == from ? to + name.substr(from.size()) : name;
}

void renameIn(Command& order, ItemKind kind, const std::string& from, const std::string& to) {
    if (kind == ItemKind::Road) {
        rename(order.road, from, to);
        return;
    }
    rename(order.actor, from, to);
    rename(order.vehicle, from, to);
    if (auto* target = std::get_if<std::string>(&order.target)) {
        rename(*target, from, to);
    }
}

/// Calls `visit` with each name in an order, a goal, the focus or the player. Where it returns false, that
/// goes.
void reviseNames(Scene& scene, const std::function<bool(std::string&)>& visit) {
    const auto keeps = [&](Target& target) {
        auto* name = std::get_if<std::string>(&target);
        return !name || visit(*name);
    };
    std::set<const Command*> unwanted;
    for (Command& order : scene.setup.script) {
        if (!isForBuilding(order.action) &&
            !(visit(order.actor) && keeps(order.target) && (order.vehicle.empty() || visit(order.vehicle)))) {
            unwanted.insert(&order);
        }
    }
    eraseOrders(scene, [&](const Command& order) { return unwanted.contains(&order); });
    for (CrowdSetup& crowd : scene.setup.crowds) {
        crowd.goal = keeps(crowd.goal) ? crowd.goal : Target();
    }
    scene.setup.focus = keeps(scene.setup.focus) ? scene.setup.focus : Target();
    if (!scene.setup.player.empty() && !visit(scene.setup.player)) {
        scene.setup.player.clear();
    }
}

void renameInConditions(Scene& scene, const std::string& from, const std::string& to) {
    const bool needsQuotes = to.find_first_of(" .()<>=!\"") != std::string::npos;
    for (Expectation& expectation : scene.expectations) {
        std::string& text = expectation.that;
        for (const std::string& spelt : {"'" + from + "'.", from + "."}) {
            const std::string replacement = needsQuotes ? "'" + to + "'." : to + ".";
            for (std::size_t at = text.find(spelt); at != std::string::npos; at = text.find(spelt, at + 1)) {
                if (at == 0 || std::string_view(" (<>=").find(text[at - 1]) != std::string_view::npos) {
                    text.replace(at, spelt.size(), replacement);
                }
            }
        }
    }
}

void renameInRoads(AuthoredMap& map, const ItemRef& ref, const std::string& id) {
    const auto renameAs = [&](ItemKind kind, std::string& name) {
        name = kind == ref.kind && name == ref.id ? id : name;
    };
    for (Road& road : map.roads) {
        renameAs(ItemKind::Node, road.from);
        renameAs(ItemKind::Node, road.to);
    }
    for (TurnBan& ban : map.bans) {
        renameAs(ItemKind::Road, ban.from);
        renameAs(ItemKind::Node, ban.node);
        renameAs(ItemKind::Road, ban.to);
    }
    for (Node& node : map.nodes) {
        forEachRoadName(node, [&](std::string& road) { renameAs(ItemKind::Road, road); });
    }
}

/// A base, and the target of Raise or Demolish, mean the building even where an actor has the same id.
void renameAsBuilding(Setup& setup, const std::string& from, const std::string& to) {
    for (CrowdSetup& crowd : setup.crowds) {
        crowd.base = crowd.base == from ? to : crowd.base;
    }
    for (Command& order : setup.script) {
        if (isForBuilding(order.action) && order.target == Target(from)) {
            order.target = to;
        }
    }
}

void dropMissingBuildings(Scene& scene) {
    const std::vector<Building>& buildings = scene.setup.map.buildings;
    for (CrowdSetup& crowd : scene.setup.crowds) {
        crowd.base = crowd.base.empty() || findById(buildings, crowd.base) ? crowd.base : "";
    }
    eraseOrders(scene, [&](const Command& order) {
        const auto* name = std::get_if<std::string>(&order.target);
        return isForBuilding(order.action) && !(name && findById(buildings, *name));
    });
}

void renameInSeats(Scene& scene, const std::string& from, const std::string& to) {
    for (VehicleSetup& vehicle : scene.setup.vehicles) {
        vehicle.driver = vehicle.driver == from ? to : vehicle.driver;
        std::ranges::replace(vehicle.passengers, from, to);
    }
}

/// From the back, so that each stands in a place of its own.
void emptyVehicle(Scene& scene, const std::string& id) {
    const VehicleSetup* vehicle = findById(scene.setup.vehicles, id);
    const std::vector<std::string> occupants = vehicle ? occupantsOf(*vehicle) : std::vector<std::string>();
    std::for_each(occupants.rbegin(), occupants.rend(),
                  [&](const std::string& ped) { unseatPed(scene, ped); });
}

Selection withDependents(const AuthoredMap& map, Selection doomed) {
    Selection loosened;
    Selection held;
    for (const Road& road : map.roads) {
        const ItemRef from{ItemKind::Node, road.from};
        const ItemRef to{ItemKind::Node, road.to};
        const bool goes =
            doomed.contains({ItemKind::Road, road.id}) || doomed.contains(from) || doomed.contains(to);
        (goes ? loosened : held).insert({from, to});
        if (goes) {
            doomed.insert({ItemKind::Road, road.id});
        }
    }
    std::ranges::set_difference(loosened, held, std::inserter(doomed, doomed.end()));
    return doomed;
}

}  // namespace

void eraseOrders(Scene& scene, const std::function<bool(const Command&)>& unwanted) {
    eraseNumbered(scene, "script", scene.setup.script, unwanted);
}

void eraseBans(Scene& scene, const std::function<bool(const TurnBan&)>& unwanted) {
    eraseNumbered(scene, "bans", scene.setup.map.bans, unwanted);
}

void dropStaleReferences(Scene& scene) {
    std::unordered_map<std::string_view, const Road*> roads;
    for (const Road& road : scene.setup.map.roads) {
        roads[road.id] = &road;
    }
    const auto meets = [&](const std::string& road, const std::string& node) {
        const auto found = roads.find(road);
        return found != roads.end() && (found->second->from == node || found->second->to == node);
    };
    eraseBans(scene,
              [&](const TurnBan& ban) { return !meets(ban.from, ban.node) || !meets(ban.to, ban.node); });
    eraseOrders(scene,
                [&](const Command& order) { return !order.road.empty() && !roads.contains(order.road); });
    for (Node& node : scene.setup.map.nodes) {
        for (SignalPhase& phase : node.phases) {
            // A junction of several nodes keeps its phases on one of them, so any road may be named.
            std::erase_if(phase.roads, [&](const std::string& road) { return !roads.contains(road); });
        }
        std::erase_if(node.phases, [](const SignalPhase& phase) { return phase.roads.empty(); });
        std::erase_if(node.priority, [&](const std::string& road) { return !meets(road, node.id); });
        std::erase_if(node.connections, [&](const Connection& connection) {
            return !meets(connection.from, node.id) || !meets(connection.to, node.id);
        });
    }
    tidySeats(scene);
    dropMissingBuildings(scene);
    reviseNames(scene, [&](const std::string& name) {
        const std::string_view maker = makerOf(name);
        const CrowdSetup* crowd = maker != name ? findById(scene.setup.crowds, maker) : nullptr;
        return !crowd || std::strtol(name.c_str() + maker.size() + 1, nullptr, 10) < crowd->total();
    });
}

void dropOrdersForNobody(Scene& scene) {
    const auto isKnown = [&](const std::string& name) {
        bool known = name.empty() || name.starts_with("traffic#");
        forEachList(
            [&](ItemKind, const auto& list) {
                known = known || findById(list, name) || findById(list, makerOf(name));
            },
            scene);
        return known;
    };
    eraseOrders(scene, [&](const Command& order) {
        const auto* target = std::get_if<std::string>(&order.target);
        return !isKnown(order.actor) || !isKnown(order.vehicle) || (target && !isKnown(*target));
    });
    dropStaleReferences(scene);
}

void eraseItems(Scene& scene, const Selection& selection) {
    const Selection doomed = withDependents(scene.setup.map, selection);
    std::set<std::string, std::less<>> names;
    for (const ItemRef& ref : doomed) {
        scene.kept.keys.erase(ownerOf(ref));
        if (ownsItsName(scene, ref)) {
            names.insert(ref.id);
        }
        if (ref.kind == ItemKind::Vehicle) {
            emptyVehicle(scene, ref.id);
        }
    }
    forEachList(
        [&](ItemKind kind, auto& list) {
            std::erase_if(list, [&](const auto& item) { return doomed.contains({kind, item.id}); });
        },
        scene);
    reviseNames(scene, [&](const std::string& name) {
        return !names.contains(name) && !names.contains(makerOf(name));
    });
    dropStaleReferences(scene);
}

Result<> checkNewId(const Scene& scene, const ItemRef& ref, const std::string& id) {
    if (id.empty()) {
        return failure("", "an id cannot be empty");
    }
    if (id == "traffic" || id.find_first_of("#'") != std::string::npos) {
        return failure("", R"(an id cannot be "traffic", or hold # or ')");
    }
    std::string holder;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            holder = id != ref.id && findById(list, id) ? nounOf(kind) : holder;
        },
        scene);
    return holder.empty() ? Result<>()
                          : failure("", fmt::format("a {} already has the id {}", holder, inQuotes(id)));
}

void renameItem(Scene& scene, const ItemRef& ref, const std::string& id) {
    if (ownsItsName(scene, ref)) {
        reviseNames(scene, [&](std::string& name) {
            rename(name, ref.id, id);
            return true;
        });
        renameInConditions(scene, ref.id, id);
    }
    if (ref.kind == ItemKind::Ped) {
        renameInSeats(scene, ref.id, id);
    } else if (ref.kind == ItemKind::Building) {
        renameAsBuilding(scene.setup, ref.id, id);
    }
    renameInRoads(scene.setup.map, ref, id);
    for (Command& order : scene.setup.script) {
        order.road = ref.kind == ItemKind::Road && order.road == ref.id ? id : order.road;
    }
    moveKeptKeys(scene, ownerOf(ref), ownerOf({ref.kind, id}));
    withItem(scene, ref, [&](auto& item) { item.id = id; });
}

void followRenames(const Scene& before, const Scene& after, std::span<Command> orders) {
    const auto follow = [&](ItemKind kind, const auto& olds, const auto& items) {
        for (std::size_t i = 0; !orders.empty() && olds.size() == items.size() && i < olds.size(); ++i) {
            if (olds[i].id == items[i].id) {
                continue;
            }
            auto renamed = olds[i];
            renamed.id = items[i].id;
            for (Command& order : renamed == items[i] ? orders : std::span<Command>()) {
                renameIn(order, kind, olds[i].id, items[i].id);
            }
        }
    };
    forEachList(follow, before, after);
}

}  // namespace backlot::edit
