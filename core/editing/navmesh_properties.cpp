#include "core/editing/item_properties.h"
#include "core/scene/scene_limits.h"

namespace backlot::edit {
namespace {

/// Finer than a crowd's navmesh ever is, since a small radius is chosen to pass small gaps.
double cellToSuit(double radius) {
    constexpr double kFinest = 0.05;  // m
    const nav::Settings usual = nav::walkerProfile(radius);
    return radius < 2 * usual.cellSize - 0.01 ? std::max(kFinest, radius / 3) : usual.cellSize;
}

void store(nav::Settings& settings, const nav::Setting& setting, double value) {
    const bool cellFollows = settings.cellSize == cellToSuit(settings.agentRadius);
    settings.*setting.value = value;
    if (setting.value == &nav::Settings::agentRadius && cellFollows) {
        settings.cellSize = cellToSuit(value);
    }
}

void addSetting(Sheet<NavSetup>& sheet, NavProfile profile, const nav::Setting& setting) {
    const std::string label = toLabel(setting.key);
    const std::string help(setting.help);
    const auto get = [=](const NavSetup& setup) { return setup.of(profile).*setting.value; };
    const auto put = [=](NavSetup& setup, double value) { store(setup.of(profile), setting, value); };
    if (setting.value == &nav::Settings::partition) {
        sheet.choice(label, {"watershed", "monotone", "layers"},
                     "Watershed gives the best shapes, and monotone is the fastest", get, put);
    } else if (setting.unit.empty() && setting.most == 1) {
        // The table's help for a switch begins with the 1 that turns it on.
        sheet.add(
            Property::Type::Truth, label, "It" + help.substr(1),
            [&](const NavSetup& setup) { return get(setup) != 0; },
            [=](NavSetup& setup, const PropertyValue& value) { put(setup, std::get<bool>(value) ? 1 : 0); });
    } else {
        Property& row = sheet.number(label, {setting.least, setting.most}, help, get, put);
        row.unit = setting.unit;
        row.type = setting.unit.empty() ? Property::Type::Whole : Property::Type::Number;
    }
}

}  // namespace

Properties navmeshProperties(Editor& editor, NavProfile profile) {
    const auto apply = [&editor, profile](const std::string& label,
                                          const std::function<void(NavSetup&)>& change) -> Result<> {
        NavSetup setup = editor.scene().setup.map.navmesh;
        change(setup);
        if (const auto problem = nav::problemWith(setup.of(profile))) {
            return failure("", *problem);
        }
        return editor.edit("Set " + label, [&](Scene& scene) { scene.setup.map.navmesh = setup; });
    };
    Properties rows;
    Sheet<NavSetup> sheet(rows, "navmesh", {}, {&editor.scene().setup.map.navmesh}, apply);
    for (const nav::Setting& setting : nav::settingTable()) {
        sheet.group = setting.key.starts_with("agent") ? "Agent" : "Recast";
        addSetting(sheet, profile, setting);
    }
    sheet.group = "Cost of a metre, for every profile";
    for (std::size_t area = 0; area < NavSetup().costs.size(); ++area) {
        sheet.number(
            toLabel(keysOf<AreaKind>()[area]), [area](auto& setup) -> auto& { return setup.costs[area]; },
            {kLeastCost, kMostCost, "×"}, "A path goes round what costs more");
    }
    rows.push_back(buttonRow(sheet.group, "navmesh.reset", "Reset This Profile", [apply, profile] {
        return apply("Navmesh Profile", [&](NavSetup& setup) { setup.of(profile) = NavSetup().of(profile); });
    }));
    return rows;
}

}  // namespace backlot::edit
