#include "core/replay/run_inspect.h"

#include "core/replay/recording/recording.h"

namespace backlot {
namespace {

WhyLink latestEventOf(const Run& run, const World& world, EntityId entity) {
    for (std::size_t i = run.events.countThrough(world.frame); i-- > 0;) {
        if (const Event& event = run.events[i]; event.who == entity) {
            return {entity, event.because,
                    sentenceOf(*run.assets, event) + ", as recorded at " +
                        formatNumber(secondsOf(event.frame), Unit::Seconds)};
        }
    }
    return {entity, Why::OfOtherBuild,
            sentenceOf(*run.assets, {.who = entity, .because = Why::OfOtherBuild})};
}

}  // namespace

std::vector<Snapshot> snapshotsIn(const Run& run, const World& world, EntityId entity) {
    std::vector<Snapshot> snapshots =
        entity ? inspect(*run.assets, world, entity) : inspect(*run.assets, world);
    if (!run.posesOnly || snapshots.empty()) {
        return snapshots;
    }
    std::erase_if(snapshots, [](const Snapshot& snapshot) {
        return snapshot.name != "pose" && snapshot.name != "world";
    });
    snapshots.emplace_back(Snapshot{"keyframe"})
        .add("frame", std::int64_t{run.recording->keyframeBefore(world.frame)}, Unit::Frame,
             "The fields below are of this frame, as the build that recorded it stored them");
    std::ranges::move(run.recording->snapshotsAt(*run.assets, world.frame, entity),
                      std::back_inserter(snapshots));
    return snapshots;
}

std::string statusIn(const Run& run, const World& world, EntityId entity) {
    return run.posesOnly ? latestEventOf(run, world, entity).text : statusOf(*run.assets, world, entity);
}

WhyChain whyIn(const Run& run, const World& world, EntityId entity, WhyTopic topic) {
    return run.posesOnly ? WhyChain{{latestEventOf(run, world, entity)}}
                         : whyOf(*run.assets, world, entity, topic);
}

}  // namespace backlot
