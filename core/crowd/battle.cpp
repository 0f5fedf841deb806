#include "core/crowd/battle.h"

#include "core/crowd/grouping.h"
#include "core/crowd/sites.h"

namespace backlot::crowd {
namespace {

/// A base is struck from within this many metres more than a unit's range, since ways are measured in cells.
constexpr float kBaseSlack = 0.5F;

struct Blow {
    std::uint32_t by = 0;  ///< A row.
    std::int32_t at = 0;   ///< A row, or a building.
    bool atBuilding = false;
};

/// The units of one group, in metres from its first, and the nearest enemy that each has been shown.
struct Watch {
    Batch<float> x{};
    Batch<float> y{};
    Batch<float> z{};
    Batch<std::int32_t> team{};
    Batch<float> nearness;
    Batch<std::int32_t> enemy;

    Watch(const CrowdState& state, std::size_t first, std::size_t end) {
        nearness.fill(std::numeric_limits<float>::max());
        enemy.fill(-1);
        for (std::size_t row = first; row < end; ++row) {
            x[row - first] = static_cast<float>(state.x[row] - state.x[first]) * kMetresPerTick;
            y[row - first] = static_cast<float>(state.y[row] - state.y[first]) * kMetresPerTick;
            z[row - first] = state.z[row];
            team[row - first] = state.crowdAt(row).team;
        }
    }

    /// It has no branch, so that it is vectorised.
    void show(Vec3f at, float radius, std::int32_t theirTeam, std::int32_t row) {
        for (std::size_t lane = 0; lane < kBatch; ++lane) {
            const float score = square(at.x - x[lane]) + square(at.y - y[lane]) - square(radius);
            const int better = -(int{score < nearness[lane]} & int{team[lane] != theirTeam} &
                                 int{std::abs(at.z - z[lane]) < float{kOtherFloor}});
            enemy[lane] = (row & better) | (enemy[lane] & ~better);
            nearness[lane] = std::bit_cast<float>((std::bit_cast<int>(score) & better) |
                                                  (std::bit_cast<int>(nearness[lane]) & ~better));
        }
    }
};

/// Looks for the enemies of one group after another.
class Lookout {
public:
    Lookout(CrowdState& state, const GroupViews& views, const Terrain& terrain, std::vector<Blow>& blows)
        : state_(state), views_(views), terrain_(terrain), blows_(blows) {}

    /// Writes only the states and aims of this group.
    void look(std::size_t group) {
        const std::size_t first = state_.groupBegin(group);
        const std::size_t end = state_.groupEnds[group];
        const std::optional<Watch> watch = findEnemies(group, first, end);
        for (std::size_t row = first; row < end; ++row) {
            const Crowd& crowd = state_.crowdAt(row);
            if (crowd.team == 0 || crowd.damage == 0 || state_.state[row] == UnitState::Spreading) {
                continue;
            }
            const std::int32_t enemy = watch ? watch->enemy[row - first] : -1;
            const bool cutOff = hasLane(views_.notesOf(group).cutOff, row - first);
            if ((enemy < 0 || !engage(row, enemy)) && (cutOff || !attackBase(row)) &&
                isEngaged(state_.state[row])) {
                state_.state[row] = crowd.hasWay() ? UnitState::Walking : UnitState::Standing;
            }
        }
    }

private:
    std::optional<Watch> findEnemies(std::size_t group, std::size_t first, std::size_t end) const {
        float sight = 0;
        for (std::size_t row = first; row < end; ++row) {
            sight = std::max(sight, state_.crowdAt(row).sight);
        }
        const std::int16_t team = views_.notesOf(group).team;
        std::optional<Watch> watch;
        views_.reaches().forEachIn(views_.reaches().at(group).grown(toTicks(sight)), [&](std::size_t other) {
            const std::int16_t theirs = views_.notesOf(other).team;
            if (theirs == 0 || (theirs == team && team != kSeveral)) {
                return;
            }
            if (!watch) {
                watch.emplace(state_, first, end);
            }
            for (std::size_t row = state_.groupBegin(other); row < state_.groupEnds[other]; ++row) {
                if (const Crowd& crowd = state_.crowdAt(row); areEnemies(team, crowd.team)) {
                    watch->show({Vec2f(state_.x[row] - state_.x[first], state_.y[row] - state_.y[first]) *
                                     kMetresPerTick,
                                 state_.z[row]},
                                crowd.radius, crowd.team, static_cast<std::int32_t>(row));
                }
            }
        });
        return watch;
    }

    bool engage(std::size_t row, std::int32_t enemy) {
        const Crowd& crowd = state_.crowdAt(row);
        const Vec3 from = state_.positionAt(row);
        const Vec2 between = Vec2(state_.positionAt(enemy)) - Vec2(from);
        const double gap = glm::length(between) - crowd.radius - state_.radiusAt(enemy);
        if (gap > (crowd.speed > 0 ? crowd.sight : crowd.range) ||
            terrain_.isWallBetween(from, Vec2(from) + between)) {
            return false;
        }
        // It may see an enemy through a slit that it would not fit.
        const Vec2 shoulder = leftOf(unitOr(between)) * (0.9 * crowd.radius);
        const auto isWalled = [&](Vec2 side) {
            return terrain_.isWallBetween(from + Vec3(side, 0),
                                          Vec2(from) + side + unitOr(between) * (gap + crowd.radius));
        };
        if (gap > crowd.range && (isWalled(shoulder) || isWalled(-shoulder))) {
            return false;
        }
        state_.aim[row] = FlowCell::bitsOfWay(Vec2f(between));
        state_.state[row] = gap <= crowd.range ? UnitState::Fighting : UnitState::Charging;
        if (gap <= crowd.range) {
            blows_.push_back({static_cast<std::uint32_t>(row), enemy});
        }
        return true;
    }

    bool attackBase(std::size_t row) {
        const Crowd& crowd = state_.crowdAt(row);
        if (crowd.flow == kNoFlow || state_.toGo[row] > crowd.range + kBaseSlack) {
            return false;
        }
        const std::int32_t building = state_.presentKeys.plans[crowd.flow].goal.building;
        if (!isEnemyBase(state_, building, crowd.team)) {
            return false;
        }
        state_.state[row] = UnitState::Fighting;
        blows_.push_back({static_cast<std::uint32_t>(row), building, true});
        return true;
    }

    CrowdState& state_;
    const GroupViews& views_;
    const Terrain& terrain_;
    std::vector<Blow>& blows_;
};

}  // namespace

float sightInBattle(const CrowdState& state) {
    const auto withTeam = std::ranges::find_if(state.crowds, [](const Crowd& one) { return one.team != 0; });
    const auto isEnemy = [&](const auto& other) { return areEnemies(withTeam->team, other.team); };
    if (withTeam == state.crowds.end() ||
        (std::ranges::none_of(state.crowds, isEnemy) && std::ranges::none_of(state.sites, isEnemy))) {
        return 0;
    }
    float sight = 0;
    for (const Crowd& crowd : state.crowds) {
        sight = std::max(sight, crowd.team != 0 ? crowd.sight + crowd.radius : 0);
    }
    return sight;
}

void fight(CrowdState& state, Frame frame, const GroupViews& views, const Terrain& terrain,
           const Workers& workers, EventSink& events) {
    constexpr std::size_t kChunk = 4 * kGroupsInAChunk;
    const std::size_t groups = state.groupEnds.size();
    std::vector<std::vector<Blow>> blows((groups + kChunk - 1) / kChunk);
    workers.forChunks(groups, kChunk, [&](std::size_t begin, std::size_t end) {
        Lookout lookout(state, views, terrain, blows[begin / kChunk]);
        for (std::size_t group = begin; group < end; ++group) {
            if ((group + frame) % kStrikeEvery == 0 && views.notesOf(group).team != 0) {
                lookout.look(group);
            }
        }
    });
    for (const std::vector<Blow>& chunk : blows) {
        for (const Blow& blow : chunk) {
            const float damage = state.crowdAt(blow.by).damage * float{kStrikeEvery * kFrameSeconds};
            if (blow.atBuilding) {
                damageBase(state, blow.at, damage, crowdId(state.crowd[blow.by]), events);
            } else {
                state.health[blow.at] -= damage;
            }
        }
    }
}

void removeFallen(CrowdState& state, EventSink& events) {
    std::vector<std::uint32_t> fallen;
    for (std::uint32_t row = 0; row < state.size(); ++row) {
        if (state.health[row] <= 0) {
            fallen.push_back(row);
        }
    }
    for (const std::uint32_t row : fallen) {
        Crowd& crowd = state.crowds[state.crowd[row]];
        ++crowd.fallen;
        if (--crowd.units == 0) {
            crowd.because = {Why::CrowdDefeated, {}, static_cast<double>(crowd.fallen)};
            events.emit(EventKind::Removed, crowdId(state.crowd[row]), crowd.because);
        }
    }
    dropRows(state, fallen);
}

}  // namespace backlot::crowd
