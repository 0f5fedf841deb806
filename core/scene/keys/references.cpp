#include "core/scene/keys/references.h"

#include "core/scene/keys/codecs.h"
#include "core/scene/suggest.h"
#include "core/world/made_peds.h"
#include "core/world/setup.h"

#include <fmt/core.h>

namespace backlot {
namespace {

using Kind = Reading::Kind;

/// The vehicle, trailer, ped or unit that a name such as "traffic#12" or "red#4031" stands for.
std::optional<Reading::Named> findMade(Reading& reading, std::string_view name) {
    if (name.ends_with(kTrailerEnding)) {
        return findEntity(reading, name.substr(0, name.size() - kTrailerEnding.size()));
    }
    if (const std::optional<MadePedName> made = MadePedName::parse(name)) {
        const std::optional<Reading::Named> vehicle = findEntity(reading, made->vehicle);
        return vehicle && vehicle->kind == Kind::Vehicle ? std::optional(Reading::Named{Kind::Ped})
                                                         : std::nullopt;
    }
    const std::size_t mark = name.find_last_not_of("0123456789");
    if (mark == std::string_view::npos || mark + 1 == name.size() || name[mark] != '#') {
        return std::nullopt;
    }
    const std::string_view maker = name.substr(0, mark);
    if (maker == "traffic") {
        return Reading::Named{Kind::Vehicle};
    }
    const Reading::Named* crowd = reading.find(Kind::Crowd, maker);
    return crowd && crowd->kind == Kind::Crowd ? std::optional(*crowd) : std::nullopt;
}

}  // namespace

std::optional<Reading::Named> findEntity(Reading& reading, std::string_view name) {
    const Reading::Named* placed = reading.find(Kind::Vehicle, name);
    return placed ? *placed : findMade(reading, name);
}

Reading::Named requireEntity(const Cursor& at) {
    const std::optional<Reading::Named> named = findEntity(at.reading(), at.text());
    if (!named) {
        codec::failUnknownId(at, Kind::Vehicle, "vehicle, ped or crowd");
    }
    return *named;
}

void requireEntityOrBuilding(const Cursor& at) {
    const std::optional<Reading::Named> entity = findEntity(at.reading(), at.text());
    const bool building = at.reading().find(Kind::Building, at.text()) != nullptr;
    if (entity && building) {
        at.fail(fmt::format("{} names both a building and a {}", inQuotes(at.text()), nounOf(entity->kind)));
    }
    if (!entity && !building) {
        codec::failUnknownId(at, Kind::Building, "building, vehicle or crowd");
    }
}

void checkLateReferences(const Cursor& root) {
    for (const char* name : {"peds", "vehicles", "crowds"}) {
        const std::optional<Cursor> list = root.find(name);
        for (std::size_t i = 0; list && i < list->itemCount(); ++i) {
            const Cursor item = list->item(i);
            if (const auto id = item.find("id"); id && findMade(root.reading(), id->text())) {
                id->fail(inQuotes(id->text()) +
                         " is the name of an ambient vehicle, a trailer, a made ped or a crowd's unit");
            }
            const auto goal = item.find("goal");
            if (name == std::string_view("crowds") && goal && goal->json().as<std::string>()) {
                requireEntityOrBuilding(*goal);
            }
        }
    }
}

}  // namespace backlot
