// The rows of a crowd: what its units are, where and when they come, and what they make for.

#include "core/editing/item_properties.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

using CrowdSheet = Sheet<CrowdSetup>;

/// Ids are shown as they are spelt, since two may differ only in ways that a label would hide.
void chooseId(CrowdSheet& sheet, const std::string& label, std::string CrowdSetup::*member,
              const std::string& none, std::vector<std::string> ids, std::string help) {
    ids.insert(ids.begin(), none);
    const auto get = [&](const CrowdSetup& crowd) {
        return PropertyValue((crowd.*member).empty() ? none : crowd.*member);
    };
    const auto put = [member, none](CrowdSetup& crowd, const PropertyValue& value) {
        const auto& id = std::get<std::string>(value);
        crowd.*member = id == none ? "" : id;
    };
    sheet.add(Property::Type::Choice, label, std::move(help), get, put).choices = std::move(ids);
}

/// A button that unsets the row named `label`, if any of the crowds has it set.
template <class Number>
void offerReset(CrowdSheet& sheet, const std::string& label, std::optional<Number> CrowdSetup::*member,
                std::string text) {
    if (std::ranges::any_of(sheet.things(),
                            [&](const CrowdSetup* one) { return (one->*member).has_value(); })) {
        Property& button = sheet.add(
            Property::Type::Button, label, {}, [](const CrowdSetup&) { return PropertyValue(); },
            [member](CrowdSetup& crowd, const PropertyValue&) { (crowd.*member).reset(); });
        button.key += ".reset";
        button.label = std::move(text);
    }
}

template <class Number>
void describeOverride(CrowdSheet& sheet, const Setup& setup, const std::string& label, Range range,
                      std::optional<Number> CrowdSetup::*own, Number UnitType::*ofType, const char* help) {
    const auto get = [&](const CrowdSetup& crowd) {
        return static_cast<double>(setup.unitOf(crowd).*ofType);
    };
    const auto put = [own](CrowdSetup& crowd, double value) { crowd.*own = static_cast<Number>(value); };
    sheet.number(label, range, fmt::format("{}. It is the type's until another is typed", help), get, put)
        .type = std::is_integral_v<Number> ? Property::Type::Whole : Property::Type::Number;
    offerReset(sheet, label, own, "Use the Type's " + label);
}

std::vector<std::string> unitTypeIds(const Setup& setup) {
    std::vector<std::string> ids;
    for (const std::vector<UnitType>* types : {&setup.stockUnitTypes, &setup.unitTypes}) {
        for (const UnitType& type : *types) {
            if (setup.findUnitType(type.id) == &type) {
                ids.push_back(type.id);
            }
        }
    }
    return ids;
}

/// A town has too many buildings for a list, so there only those with a team, or in use, are offered.
std::vector<std::string> baseIds(const Setup& setup) {
    constexpr std::size_t kMostOffered = 50;
    std::vector<std::string> ids;
    for (const Building& building : setup.map.buildings) {
        if (setup.map.buildings.size() <= kMostOffered || building.team != 0 ||
            std::ranges::count(setup.crowds, building.id, &CrowdSetup::base) > 0) {
            ids.push_back(building.id);
        }
    }
    return ids;
}

void describeWaves(CrowdSheet& sheet, const Setup& setup) {
    const auto time = [&](const char* label, Frame CrowdSetup::*member, Frame least, const char* help) {
        sheet.number(
            label, {secondsOf(least), kMaxSeconds, "s"}, help,
            [=](const CrowdSetup& crowd) { return secondsOf(crowd.*member); },
            [=](CrowdSetup& crowd, double seconds) { crowd.*member = std::max(frameAt(seconds), least); });
    };
    sheet.group = "Waves";
    sheet.number("Waves", PART(waves), {0, kMaxUnits},
                 "With several it is a spawner; with none it waits for Send Wave");
    time("Start", &CrowdSetup::start, 0, "When the first wave comes");
    time("Every", &CrowdSetup::every, 1, "The time between waves");
    chooseId(sheet, "Base", &CrowdSetup::base, "(none)", baseIds(setup),
             "Waves come only while this building stands");
}

}  // namespace

void describeUnits(Sheet<CrowdSetup>& sheet, const Setup& setup) {
    chooseId(sheet, "Type", &CrowdSetup::type, "(default)", unitTypeIds(setup),
             "Sets their size, speed and rank, and how they fight");
    describeOverride(sheet, setup, "Radius", {kLeastUnitRadius, kMostUnitRadius, "m"}, &CrowdSetup::radius,
                     &UnitType::radius, "Of one unit");
    describeOverride(sheet, setup, "Speed", {0, kMaxUnitSpeed, "m/s"}, &CrowdSetup::speed, &UnitType::speed,
                     "With nothing in the way");
    describeOverride(sheet, setup, "Rank", {0, 255}, &CrowdSetup::rank, &UnitType::rank,
                     "Lower ranks make way");
    sheet.number("Team", PART(team), {0, 255}, "Different teams fight; team 0 is neutral");
}

void describeCrowd(Sheet<CrowdSetup>& sheet, const Setup& setup) {
    sheet.number("Units", PART(count), {0, kMaxUnits}, "In each wave");
    describeUnits(sheet, setup);
    // The file keeps the floor in the corners of the area.
    if (std::ranges::none_of(sheet.things(), [](const CrowdSetup* crowd) { return crowd->area.empty(); })) {
        sheet.number(
            "Floor", {-kMaxHeight, kMaxHeight, "m"},
            "Where floors lie above one another, it starts on the one at this height",
            [](const CrowdSetup& crowd) { return crowd.floor.value_or(0); },
            [](CrowdSetup& crowd, double height) { crowd.floor = height; });
        offerReset(sheet, "Floor", &CrowdSetup::floor, "Use the Lowest Floor");
    }
    describeWaves(sheet, setup);
}

void addGoalRows(Properties& rows, Editor& editor) {
    const std::vector<std::string> ids = idsOf(editor.selection(), ItemKind::Crowd);
    const Target& goal = findById(editor.scene().setup.crowds, ids[0])->goal;
    if (ids.size() == 1) {
        rows.push_back(noteRow("Goal", "crowd.goal", "Makes for", targetText(goal)));
    }
    rows.push_back(buttonRow("Goal", "crowd.set_goal", "Point at a Goal", [&editor] {
        editor.setTool(ToolKind::Goal);
        return Result<>();
    }));
    if (ids.size() > 1 || goal != Target()) {
        rows.push_back(buttonRow("Goal", "crowd.clear_goal", "Stand Still", [&editor, ids] {
            return editor.edit("Clear Goal", [&](Scene& scene) {
                std::ranges::for_each(
                    ids, [&](const std::string& id) { findById(scene.setup.crowds, id)->goal = {}; });
            });
        }));
    }
}

}  // namespace backlot::edit
