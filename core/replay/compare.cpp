#include "core/replay/compare.h"

#include "core/replay/recording/recording.h"
#include "core/replay/row_owner.h"

#include <fmt/core.h>

namespace backlot {
namespace {

std::string exactText(const Assets& assets, const Entry& entry) {
    const auto* number = std::get_if<double>(&entry.value);
    return number ? formatNumber(*number, entry.unit, 9) : displayText(assets, entry);
}

/// Names the first field of the inspector's that differs, if one does.
void compareSnapshots(const Assets& assets, const std::vector<Snapshot>& snapshots, const Assets& otherAssets,
                      const std::vector<Snapshot>& others, RunDifference& difference) {
    for (const Snapshot& snapshot : snapshots) {
        const auto other = std::ranges::find(others, snapshot.name, &Snapshot::name);
        for (const Entry& entry : snapshot.entries) {
            const Entry* theirs = other != others.end() ? other->find(entry.key) : nullptr;
            const std::string own = exactText(assets, entry);
            if (const std::string text = theirs ? exactText(otherAssets, *theirs) : "absent"; text != own) {
                difference.field = snapshot.name + "." + entry.key;
                const bool roundingHides =
                    theirs && displayText(assets, entry) == displayText(otherAssets, *theirs);
                difference.values = roundingHides || !theirs ? fmt::format("{} against {}", own, text)
                                                             : displayText(assets, entry) + " against " +
                                                                   displayText(otherAssets, *theirs);
                return;
            }
        }
    }
}

/// By name, for where the first stored row that differs is nobody's, or is another's in the other world.
std::optional<RunDifference> differenceOfActors(const Assets& assets, const World& world,
                                                const Assets& otherAssets, const World& otherWorld) {
    std::map<std::string, std::array<EntityId, 2>> ids;
    for (const Pose& pose : actorsIn(assets, world)) {
        ids[assets.nameOf(pose.id)][0] = pose.id;
    }
    for (const Pose& pose : actorsIn(otherAssets, otherWorld)) {
        ids[otherAssets.nameOf(pose.id)][1] = pose.id;
    }
    for (const auto& [name, both] : ids) {
        if (!both[0] || !both[1]) {
            return RunDifference{world.frame, name, "exists", both[0] ? "yes against no" : "no against yes"};
        }
    }
    for (const auto& [name, both] : ids) {
        RunDifference difference{world.frame, name};
        compareSnapshots(assets, inspect(assets, world, both[0]), otherAssets,
                         inspect(otherAssets, otherWorld, both[1]), difference);
        if (!difference.field.empty()) {
            return difference;
        }
    }
    return std::nullopt;
}

/// Recorded poses are rounded, and those of a large crowd are not of every frame.
std::optional<RunDifference> differenceOfPoses(const Player& one, const Player& other) {
    constexpr double kRounding = 0.002;  // m
    std::map<std::string, std::array<std::optional<Vec3>, 2>> places;
    for (const Player* player : {&one, &other}) {
        for (const Pose& pose : actorsIn(*player->assets(), *player->world())) {
            places[player->assets()->nameOf(pose.id)][player == &one ? 0 : 1] = pose.position;
        }
    }
    for (const auto& [name, both] : places) {
        const auto& [own, theirs] = both;
        if (!own || !theirs) {
            return RunDifference{one.frame(), name, "exists", own ? "yes against no" : "no against yes"};
        }
        if (const double apart = glm::distance(*own, *theirs); apart > kRounding) {
            return RunDifference{one.frame(), name, "position",
                                 formatNumber(apart, Unit::Metres, 3) + " apart"};
        }
    }
    return std::nullopt;
}

Hash hashAt(Player& player, Frame frame) {
    if (frame <= player.run().recordedThrough) {
        return player.run().recording->hashAt(frame);
    }
    player.seek(frame);
    return player.hash();
}

/// As this build's world, if that can be had.
std::shared_ptr<const World> wholeWorldAt(Player& player, Frame frame) {
    player.seek(frame);
    const Run& run = player.run();
    if (!run.posesOnly) {
        return player.world();
    }
    return run.recording->hasLayoutOf(*run.assets) ? run.recording->keyframeAt(frame) : nullptr;
}

/// Between the keyframes of another build there are only poses, so it may have to look at the next keyframe.
RunDifference describe(Player& one, Player& other, Frame frame, Frame last) {
    for (Frame at = frame; at <= std::min(last, frame + Recording::kSparseKeyframes); ++at) {
        const std::shared_ptr<const World> world = wholeWorldAt(one, at);
        const std::shared_ptr<const World> otherWorld = wholeWorldAt(other, at);
        std::optional<RunDifference> found =
            world && otherWorld ? differenceOf(*one.assets(), *world, *other.assets(), *otherWorld)
                                : differenceOfPoses(one, other);
        if (found) {
            found->frame = frame;
            found->values +=
                at > frame ? fmt::format("{}as seen at frame {}", found->values.empty() ? "" : ", ", at) : "";
            return *found;
        }
    }
    return {frame, {}, "hash", "the poses agree, and the builds store their worlds differently"};
}

}  // namespace

std::string RunDifference::text() const {
    return Error{fmt::format("frame {}", frame), entity, values.empty() ? field : field + ": " + values}
        .text();
}

std::optional<RunDifference> differenceOf(const Assets& assets, const World& world, const Assets& otherAssets,
                                          const World& otherWorld) {
    const std::optional<Difference> stored = firstDifference(world, otherWorld);
    if (!stored) {
        return std::nullopt;
    }
    RunDifference difference{
        world.frame, {}, stored->table + (stored->field.empty() ? "" : "." + stored->field)};
    for (const auto& [own, side] : {std::pair(&otherAssets, &otherWorld), {&assets, &world}}) {
        const Tables tables = tablesToRead(*side);
        const Table& table =
            *std::ranges::find(tables.all(), stored->table, [](const Table& one) { return one.row.name; });
        if (const EntityId owner = ownerOf(*side, table, stored->row)) {
            difference.entity = own->nameOf(owner);
        }
    }
    const auto snapshotsIn = [&](const Assets& own, const World& side) {
        return difference.entity.empty()
                   ? inspect(own, side)
                   : inspect(own, side, own.idOf(difference.entity).value_or(EntityId()));
    };
    const std::vector<Snapshot> snapshots = snapshotsIn(assets, world);
    const std::vector<Snapshot> others = snapshotsIn(otherAssets, otherWorld);
    if (snapshots.empty() != others.empty()) {
        difference.field = "exists";
        difference.values = others.empty() ? "yes against no" : "no against yes";
    } else {
        compareSnapshots(assets, snapshots, otherAssets, others, difference);
    }
    return difference.values.empty()
               ? differenceOfActors(assets, world, otherAssets, otherWorld).value_or(difference)
               : difference;
}

std::optional<RunDifference> firstDifference(Player& one, Player& other, Frame from, Frame last,
                                             Progress& progress) {
    const Frame first = std::max({from, one.run().first, other.run().first});
    for (Frame frame = first; frame <= last && !progress.cancelled(); ++frame) {
        if (hashAt(one, frame) != hashAt(other, frame)) {
            return describe(one, other, frame, last);
        }
        progress.report("Comparing", static_cast<double>(frame - first) / (last + 1 - first));
    }
    return std::nullopt;
}

Result<std::optional<RunDifference>> verify(const Run& recorded, const EngineOptions& options,
                                            Progress& progress) {
    const PlayerOptions once{options, kSidePlayer.history};
    return Player::of(recorded, once).and_then([&](Player&& stored) {
        // What a game's physics answered before its recording began is not known.
        const bool startsLate = recorded.assets->setup.game && recorded.first > 0 && !recorded.posesOnly;
        const auto start = std::make_shared<const Keyframes>(Keyframes{*recorded.keyframes->begin()});
        return (startsLate
                    ? Player::of(
                          {recorded.assets, recorded.commands, start, {}, recorded.first, recorded.first},
                          once)
                    : Player::open(recorded.assets, once, progress))
            .map([&](Player&& fresh) {
                fresh.schedule(*recorded.commands);
                return firstDifference(stored, fresh, 0, recorded.recordedThrough, progress);
            });
    });
}

}  // namespace backlot
