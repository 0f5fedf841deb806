#include "core/replay/recording/vocabulary.h"

#include "core/world/inspect.h"
#include "core/world/scenery_inspect.h"
#include "core/world/task_list.h"

#include <bit>

namespace backlot::recording {
namespace {

Json listOf(const std::vector<std::string>& words) {
    return Json::Array(words.begin(), words.end());
}

template <class Item>
Json namesOf(const std::vector<Item>& items) {
    Json::Array names;
    for (const Item& item : items) {
        names.emplace_back(item.name);
    }
    return names;
}

bool isOfTask(EventKind kind) {
    return kind == EventKind::TaskStarted || kind == EventKind::Transition || kind == EventKind::TaskEnded;
}

/// The list in which the state of such an event is named; empty if it is a plain number.
std::string statesOf(const Event& event) {
    switch (event.kind) {
    case EventKind::Tier:
    case EventKind::Seam:
    case EventKind::Intent:
    case EventKind::Door:
        return keyOf(event.kind);
    case EventKind::Order:
    case EventKind::Refusal:
        return "script";
    default:
        return isOfTask(event.kind) ? "task." + taskKey(event.task) : "";
    }
}

}  // namespace

StoredEvent stored(const Event& event) {
    const Because& because = event.because;
    return {event.who.bits(),
            because.other.bits(),
            event.frame,
            event.serial,
            because.value,
            because.limit,
            static_cast<std::uint16_t>(because.reason),
            static_cast<std::uint8_t>(event.kind),
            event.layer,
            event.task,
            event.state,
            static_cast<std::uint8_t>(because.seat()),
            static_cast<std::uint8_t>(because.door())};
}

Json::Object vocabularyOf(const Assets& assets) {
    Json::Object lists{
        {"reason", listOf(keysOf<Why>())},          {"event", listOf(keysOf<EventKind>())},
        {"entity", listOf(keysOf<EntityKind>())},   {"tier", listOf(keysOf<Tier>())},
        {"seam", listOf(keysOf<SeamSummary>())},    {"intent", listOf(keysOf<IntentState>())},
        {"door", listOf(keysOf<DoorState>())},      {"door_place", listOf(keysOf<DoorPlace>())},
        {"script", listOf(keysOf<ScriptStatus>())}, {"vehicle_type", namesOf(assets.setup.vehicleTypes)},
        {"junction", namesOf(assets.map.junctions)}};
    Json::Array tasks;
    for (const TaskType* task : allTasks()) {
        tasks.emplace_back(toKey(task->record->name));
        lists.emplace_back("task." + toKey(task->record->name), listOf(task->stateKeys()));
    }
    lists.emplace_back("task", std::move(tasks));
    return lists;
}

Translator::Translator(const Json& theirs, const Assets& assets) : assets_(assets) {
    for (const auto& [list, own] : vocabularyOf(assets)) {
        std::map<std::string_view, int> places;
        for (const Json& word : *own.as<Json::Array>()) {
            places.emplace(*word.as<std::string>(), static_cast<int>(&word - own.as<Json::Array>()->data()));
        }
        const Json* words = theirs.find(list);
        for (const Json& word :
             words && words->as<Json::Array>() ? *words->as<Json::Array>() : Json::Array()) {
            const auto found = word.as<std::string>() ? places.find(*word.as<std::string>()) : places.end();
            numbers_[list].push_back(found != places.end() ? found->second : -1);
        }
    }
}

std::optional<int> Translator::number(const std::string& list, std::size_t theirs) const {
    const auto found = numbers_.find(list);
    const bool known = found != numbers_.end() && theirs < found->second.size() && found->second[theirs] >= 0;
    return known ? std::optional(found->second[theirs]) : std::nullopt;
}

EntityId Translator::entity(std::uint64_t bits) const {
    const auto theirs = std::bit_cast<EntityId>(bits);
    const auto kind =
        static_cast<EntityKind>(number("entity", static_cast<std::size_t>(theirs.kind())).value_or(0));
    const EntityId id = theirs.as(kind);
    const Setup& setup = assets_.setup;
    const auto isVehicle = [&](EntityId vehicle) {
        return vehicle.source() != kPlacedVehicles || vehicle.serial() < setup.vehicles.size();
    };
    bool known = false;
    switch (kind) {
    case EntityKind::Vehicle:
    case EntityKind::Trailer:
        known = isVehicle(id);
        break;
    case EntityKind::Ped:
        known =
            id.source() == kNamedPeds ? id.serial() < setup.peds.size() : isVehicle(MadePed::of(id).vehicle);
        break;
    case EntityKind::Unit:
    case EntityKind::Crowd:
        known = (kind == EntityKind::Unit ? id.source() : id.serial()) < setup.crowds.size();
        break;
    case EntityKind::Building:
        known = id.serial() < assets_.map.authored.buildings.size();
        break;
    case EntityKind::Wall:
    case EntityKind::Prop:
        known = placeOfScenery(assets_.map.authored, id).has_value();
        break;
    case EntityKind::Junction:
        if (const std::optional<int> junction = number("junction", id.serial())) {
            return {kind, 0, static_cast<std::uint32_t>(*junction)};
        }
        break;
    case EntityKind::None:
        break;
    }
    return known ? id : EntityId();
}

Event Translator::event(const StoredEvent& theirs) const {
    const std::optional<int> reason = number("reason", theirs.reason);
    const std::optional<int> kind = number("event", theirs.kind);
    const std::optional<int> task = number("task", theirs.task);
    const Because because(reason ? static_cast<Why>(*reason) : Why::OfOtherBuild, entity(theirs.other),
                          theirs.value, theirs.limit);
    Event event{.frame = theirs.frame,
                .kind = kind ? static_cast<EventKind>(*kind) : EventKind::Notice,
                .layer = theirs.layer,
                .task = static_cast<std::uint8_t>(task.value_or(0)),
                .who = entity(theirs.who),
                .because =
                    because.withSeat(theirs.seat)
                        .withDoor(static_cast<DoorPlace>(number("door_place", theirs.door).value_or(0))),
                .serial = theirs.serial};
    const std::string states = statesOf(event);
    const std::optional<int> state = states.empty() ? theirs.state : number(states, theirs.state);
    event.state = static_cast<std::uint8_t>(state.value_or(0));
    event.kind = state && (task || !isOfTask(event.kind)) ? event.kind : EventKind::Notice;
    return event;
}

}  // namespace backlot::recording
