#include "core/replay/player.h"

#include "core/replay/recording/recording.h"
#include "core/replay/world_pool.h"

namespace backlot {
namespace {

/// As many as can be replayed without a wait: a second of a city, or a minute of a street.
Frame framesToCheck(const World& world) {
    constexpr std::size_t kBytesOfWorlds = 64 << 20;
    return static_cast<Frame>(
        std::clamp<std::size_t>(kBytesOfWorlds / bytesIn(world), kFramesPerSecond, 60 * kFramesPerSecond));
}

/// A seek lets go of all recent frames at once, and then fills their places again.
std::size_t sparesFor(const HistoryOptions& options) {
    return static_cast<std::size_t>(options.recentFrames) + 2;
}

}  // namespace

Player::Player(Simulation simulation, const HistoryOptions& options)
    : simulation_(std::move(simulation)), options_(options), history_(options),
      pool_(std::make_shared<WorldPool>(sparesFor(options))),
      run_{simulation_.assets(), std::make_shared<const std::vector<Command>>()} {}

Result<Player> Player::open(std::shared_ptr<const Assets> assets, const PlayerOptions& options,
                            Progress& progress) {
    auto simulation = Simulation::create(std::move(assets), options.engine);
    if (!simulation) {
        return failure(simulation.error());
    }
    Player player(std::move(*simulation), options.history);
    auto first = player.simulation_.start(player.stepEvents_, progress);
    if (!first) {
        return failure(first.error());
    }
    player.world_ = std::make_shared<const World>(std::move(*first));
    player.keep();
    player.run_.events.append(player.stepEvents_.events());
    return player;
}

Result<Player> Player::open(const std::shared_ptr<const Assets>& assets,
                            std::shared_ptr<const Recording> recording, const PlayerOptions& options,
                            Progress& progress) {
    Result<Player> player = open(assets, options, progress);
    if (!player) {
        return player;
    }
    const Frame first = recording->first();
    const Frame last = recording->last();
    std::shared_ptr<const World> keyframe;
    if (recording->startsAs(*assets, *player->world())) {
        keyframe = first == 0 ? player->world() : recording->keyframeAt(first);
    }
    const Frame checked = framesToCheck(*player->world());
    const bool posesOnly = !keyframe;
    keyframe = keyframe ? keyframe : recording->posesAt(*assets, first);
    player->takeUp({assets, std::make_shared<const std::vector<Command>>(recording->commands()),
                    std::make_shared<const Keyframes>(Keyframes{{first, keyframe}}),
                    recording->events(*assets), first, last, std::move(recording), last, posesOnly});
    // Each step is checked against its recorded hash, so this finds most changes of behaviour at once.
    if (player->seek(last - checked, &progress)) {
        while (player->frame() < last && !player->run().posesOnly) {
            player->step();
        }
    }
    player->seek(first);
    return player;
}

Result<Player> Player::of(Run run, const PlayerOptions& options) {
    return Simulation::create(run.assets, options.engine).map([&](Simulation&& simulation) {
        Player player(std::move(simulation), options.history);
        player.takeUp(std::move(run));
        return player;
    });
}

void Player::takeUp(Run run) {
    run_ = std::move(run);
    history_ = History(options_, run_.keyframes);
    history_.pin(pinned_);
    world_ = run_.keyframes->begin()->second;
}

void Player::pin(std::set<Frame> frames) {
    pinned_ = std::move(frames);
    history_.pin(pinned_);
    if (!run_.posesOnly) {
        keep();
    }
}

void Player::keep() {
    history_.keep(world_, heldElsewhere_ + run_.events.size() * sizeof(Event));
    run_.keyframes = history_.keyframes();
}

Hash Player::hash() const {
    return run_.posesOnly ? run_.recording->hashAt(frame()) : hashOf(*world_);
}

Value Player::valueAt(const World& world, const ValuePath& path) const {
    return run_.posesOnly && !path.column ? Value() : backlot::valueAt(*run_.assets, world, path);
}

void Player::showPoses(Frame frame) {
    if (!std::exchange(run_.posesOnly, true)) {
        run_.furthest = run_.recordedThrough;
        run_.events.dropAfter(run_.furthest);
    }
    world_ = run_.recording->posesAt(*run_.assets, std::min(frame, run_.furthest));
}

void Player::step() {
    const Frame next = frame() + 1;
    const StepProfile* profile = nullptr;
    if (run_.posesOnly) {
        showPoses(next);
    } else if (auto kept = history_.nearest(next); kept->frame == next) {
        world_ = std::move(kept);
    } else {
        const std::shared_ptr<World> stepped = pool_->copyOf(*world_, simulation_.workers());
        simulation_.step(*stepped, std::ranges::equal_range(*run_.commands, frame(), {}, &Command::frame),
                         stepEvents_);
        world_ = stepped;
        profile = &simulation_.profile();
        if (next <= run_.recordedThrough && hashOf(*world_) != run_.recording->hashAt(next)) {
            showPoses(next);
        }
    }
    if (!run_.posesOnly) {
        keep();
    }
    if (frame() > run_.furthest) {
        run_.furthest = frame();
        run_.events.append(stepEvents_.events());
    }
    if (onStep) {
        onStep(profile);
    }
}

void Player::restoreNearest(Frame goal) {
    if (auto kept = history_.nearest(goal); goal < frame() || kept->frame > frame()) {
        world_ = std::move(kept);
    }
    // A damaged keyframe only makes the way longer.
    for (Frame at = run_.recording ? run_.recording->keyframeBefore(std::min(goal, run_.recordedThrough)) : 0;
         at > frame(); at = run_.recording->keyframeBefore(at - 1)) {
        if (std::shared_ptr<const World> stored = run_.recording->keyframeAt(at)) {
            world_ = std::move(stored);
            keep();
        }
    }
}

bool Player::seek(Frame frame, Progress* progress) {
    const Frame goal = std::max(frame, run_.first);
    if (!run_.posesOnly) {
        restoreNearest(goal);
    }
    for (const Frame first = world_->frame; !run_.posesOnly && world_->frame < goal; step()) {
        if (progress) {
            if (progress->cancelled()) {
                return false;
            }
            progress->report("Seeking", static_cast<double>(world_->frame - first) / (goal - first));
        }
    }
    if (run_.posesOnly) {
        showPoses(goal);
    }
    return true;
}

void Player::apply(Command command) {
    if (run_.posesOnly) {
        return;
    }
    command.frame = frame();
    std::vector<Command> commands(run_.commands->begin(),
                                  std::ranges::upper_bound(*run_.commands, frame(), {}, &Command::frame));
    commands.push_back(std::move(command));
    schedule(std::move(commands));
    history_.dropAfter(frame());
    run_.keyframes = history_.keyframes();
    run_.events.dropAfter(frame());
    run_.furthest = frame();
    run_.recordedThrough = std::min(run_.recordedThrough, frame());
}

void Player::schedule(std::vector<Command> commands) {
    run_.commands = std::make_shared<const std::vector<Command>>(std::move(commands));
}

}  // namespace backlot
