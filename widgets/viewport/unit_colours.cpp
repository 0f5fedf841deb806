#include "widgets/viewport/unit_colours.h"

#include <fmt/core.h>

namespace backlot::ui {
namespace {

constexpr std::size_t kMostUnitKeys = 10;

/// In the order of UnitState. Those at rest are darker.
constexpr Colour kStateColours[] = {0xFF62B8F0, 0xFFF0E45A, 0xFFFFFFFF, 0xFFD9A0F0, 0xFFFFA23A,
                                    0xFFFF4A38, 0xFF939DAC, 0xFF2FAE85, 0xFFD0409A, 0xFFA87F4A};
static_assert(std::size(kStateColours) == static_cast<std::size_t>(UnitState::HeldUp) + 1);

Colour colourOfRank(int rank) {
    constexpr Colour kRanks[] = {0xFF7FA6D0, 0xFF35C79A, 0xFFF0E45A, 0xFFFF8A3A, 0xFFFF7AE0, 0xFFFFFFFF};
    return kRanks[std::min<std::size_t>(rank, std::size(kRanks) - 1)];
}

float healthShareOf(const CrowdState& units, std::size_t row) {
    return units.health[row] / units.crowdAt(row).health;
}

/// One key for each crowd, team or rank.
Legend legendByCrowds(UnitColouring colouring, const Assets& assets, const CrowdState& units) {
    struct Group {
        std::uint32_t someCrowd = 0;
        std::size_t units = 0;
    };
    const bool byTeam = colouring == UnitColouring::Team;
    const bool byRank = colouring == UnitColouring::Rank;
    std::map<std::int64_t, Group> groups;
    for (std::uint32_t index = 0; index < units.crowds.size(); ++index) {
        const Crowd& crowd = units.crowds[index];
        const std::int64_t number = byTeam ? crowd.team : crowd.rank;
        Group& group = groups[byTeam || byRank ? number : index];
        group = {index, group.units + crowd.units};
    }
    Legend legend;
    for (const auto& [number, group] : groups) {
        if (legend.keys.size() == kMostUnitKeys) {
            legend.note = fmt::format("and {} more", groups.size() - kMostUnitKeys);
            break;
        }
        const std::string text = byTeam || byRank ? fmt::format("{} {}", toLabel(keyOf(colouring)), number)
                                                  : assets.nameOf(crowdId(group.someCrowd));
        legend.keys.push_back({Glyph::Disc, colourOfCrowd(units, group.someCrowd, colouring),
                               byTeam && number == 0 ? "Neutral" : text, std::to_string(group.units)});
    }
    return legend;
}

Legend legendByState(const CrowdState& units) {
    std::array<std::size_t, std::size(kStateColours)> counts{};
    for (const UnitState state : units.state) {
        ++counts[static_cast<std::size_t>(state)];
    }
    Legend legend;
    for (std::size_t state = 0; state < counts.size(); ++state) {
        legend.keys.push_back({Glyph::Disc, kStateColours[state], toLabel(keysOf<UnitState>()[state]),
                               std::to_string(counts[state])});
    }
    return legend;
}

/// A share from 0 to 1, in thirds.
template <class Share>
Legend legendByShare(const CrowdState& units, const Share& shareAt, Colour (*colourOf)(float),
                     const std::array<const char*, 3>& texts) {
    std::array<std::size_t, 3> counts{};
    for (std::size_t row = 0; row < units.size(); ++row) {
        ++counts[static_cast<std::size_t>(std::clamp(shareAt(row) * 3, 0.0F, 2.0F))];
    }
    Legend legend;
    for (std::size_t third = 0; third < counts.size(); ++third) {
        legend.keys.push_back({Glyph::Disc, colourOf(static_cast<float>(third) / 2), texts[third],
                               std::to_string(counts[third])});
    }
    return legend;
}

/// It stops short of the palest heat, against which a fighter's blade would not show.
Colour colourOfCongestion(float share) {
    return colours::ofHeat(0.85F * share);
}

}  // namespace

Colour colourOfCrowd(const CrowdState& units, std::uint32_t crowd, UnitColouring colouring) {
    if (colouring == UnitColouring::Team) {
        return colours::ofTeam(units.crowds[crowd].team);
    }
    return colouring == UnitColouring::Rank ? colourOfRank(units.crowds[crowd].rank)
                                            : colours::ofCrowd(crowd);
}

Colour colourOfUnit(const CrowdState& units, std::size_t row, UnitColouring colouring) {
    switch (colouring) {
    case UnitColouring::Congestion:
        return colourOfCongestion(units.congestion[row]);
    case UnitColouring::State:
        return kStateColours[static_cast<std::size_t>(units.state[row])];
    case UnitColouring::Health:
        return colours::ofHealth(healthShareOf(units, row));
    default:
        break;
    }
    // Units that stand are darker than those that walk, so that flows and jams show from far. Those that
    // fight are paler, which draws the front.
    const Colour colour = colourOfCrowd(units, units.crowd[row], colouring);
    if (units.state[row] == UnitState::Fighting) {
        return mixed(colour, 0xFFFFFFFF, 70);
    }
    return shaded(colour, 0.76F + 0.24F * units.speedAt(row) / (units.crowdAt(row).speed + 1e-3F));
}

Legend legendOf(UnitColouring colouring, const Assets& assets, const CrowdState& units) {
    Legend legend;
    if (colouring == UnitColouring::Congestion) {
        legend = legendByShare(units, [&](std::size_t row) { return units.congestion[row]; },
                               colourOfCongestion, {"Free", "Partly", "Congested"});
    } else if (colouring == UnitColouring::Health) {
        legend = legendByShare(units, [&](std::size_t row) { return healthShareOf(units, row); },
                               colours::ofHealth, {"Under a third", "Wounded", "Over two thirds"});
    } else {
        legend = colouring == UnitColouring::State ? legendByState(units)
                                                   : legendByCrowds(colouring, assets, units);
    }
    legend.title = "Units by " + keyOf(colouring);
    return legend;
}

}  // namespace backlot::ui
