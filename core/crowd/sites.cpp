#include "core/crowd/sites.h"

#include "core/crowd/unit_finder.h"

namespace backlot::crowd {
namespace {

/// m round a rising building that units leave too.
constexpr double kPlotMargin = 0.2;

Site& siteFor(CrowdState& state, std::int32_t building) {
    auto found = std::ranges::lower_bound(state.sites, building, {}, &Site::building);
    if (found == state.sites.end() || found->building != building) {
        found = state.sites.insert(found, {.building = building, .because = Why::BuildingStands});
    }
    return *found;
}

void enter(Site& site, SiteState state, const Because& because, EventKind kind, EventSink& events) {
    site.state = state;
    site.because = because;
    events.emit(kind, buildingId(site.building), because);
}

}  // namespace

void openSites(CrowdState& state, std::span<const Building> buildings) {
    for (std::int32_t index = 0; index < std::ssize(buildings); ++index) {
        if (const Building& building = buildings[index]; building.team != 0 || !building.standing) {
            state.sites.push_back(
                {.building = index,
                 .team = building.team,
                 .health = static_cast<float>(building.health),
                 .state = building.standing ? SiteState::Standing : SiteState::Unbuilt,
                 .because = building.standing ? Why::BuildingStands : Why::BuildingUnbuilt});
        }
    }
}

std::vector<std::int32_t> absentBuildings(const CrowdState& state) {
    std::vector<std::int32_t> absent;
    for (const Site& site : state.sites) {
        if (site.state != SiteState::Standing) {
            absent.push_back(site.building);
        }
    }
    return absent;
}

Footprint plotOf(const Building& building) {
    const Outline& outline = building.outline;
    Vec2 longest(0);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 wall = outline[(i + 1) % outline.size()] - outline[i];
        longest = glm::length(wall) > glm::length(longest) ? wall : longest;
    }
    const Footprint axes{Vec3(outline.front(), 0), unitOr(longest)};
    Bounds local;
    std::ranges::for_each(outline, [&](Vec2 corner) { local.add(axes.toLocal(corner)); });
    return {Vec3(axes.toWorld(local.centre()), building.floor), axes.forward, local.size().x / 2,
            local.size().y / 2};
}

void raiseBuilding(CrowdState& state, std::int32_t index, const Building& building, EventSink& events) {
    if (state.stands(index) || state.siteOf(index)->state == SiteState::Rising) {
        events.emit(EventKind::Refusal, buildingId(index), Why::BuildingUnchanged);
        return;
    }
    Site& site = siteFor(state, index);
    site.health = static_cast<float>(building.health);
    enter(site, SiteState::Rising, Why::BuildingRises, EventKind::Order, events);
}

void demolishBuilding(CrowdState& state, std::int32_t index, EventSink& events) {
    if (!state.stands(index) && state.siteOf(index)->state != SiteState::Rising) {
        events.emit(EventKind::Refusal, buildingId(index), Why::BuildingUnchanged);
        return;
    }
    Site& site = siteFor(state, index);
    site.health = 0;
    enter(site, SiteState::Fallen, Why::BuildingDemolished, EventKind::Order, events);
}

void finishRising(CrowdState& state, std::span<const Building> buildings, std::vector<Footprint>& keptClear,
                  EventSink& events) {
    for (Site& site : state.sites) {
        if (site.state != SiteState::Rising) {
            continue;
        }
        Footprint plot = plotOf(buildings[site.building]);
        if (UnitFinder(state).anyIn(plot)) {
            plot.halfLength += kPlotMargin;
            plot.halfWidth += kPlotMargin;
            keptClear.push_back(plot);
        } else {
            enter(site, SiteState::Standing, Why::BuildingRaised, EventKind::Notice, events);
        }
    }
}

void damageBase(CrowdState& state, std::int32_t index, float damage, EntityId by, EventSink& events) {
    Site& site = siteFor(state, index);
    if (site.state != SiteState::Standing) {
        return;
    }
    site.health = std::max(0.0F, site.health - damage);
    if (site.health == 0) {
        enter(site, SiteState::Fallen, {Why::BaseDestroyed, by}, EventKind::Notice, events);
    } else if (site.because.reason != Why::BaseAttacked) {
        enter(site, SiteState::Standing, {Why::BaseAttacked, by}, EventKind::Notice, events);
    }
}

bool isEnemyBase(const CrowdState& state, std::int32_t index, std::int32_t team) {
    const Site* site = state.siteOf(index);
    return site != nullptr && site->state == SiteState::Standing && areEnemies(team, site->team);
}

}  // namespace backlot::crowd
