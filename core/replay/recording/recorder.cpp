#include "core/replay/recording/recorder.h"

#include "core/replay/recording/game_steps.h"
#include "core/replay/recording/plain_data.h"
#include "core/replay/recording/recording.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"

#include <bit>
#include <set>

namespace backlot {
namespace {

using namespace recording;
namespace fs = std::filesystem;

/// A world of more bytes than this has sparse keyframes.
constexpr std::size_t kLargeWorld = 256 << 10;
/// The poses of more units than this are kept for each kUnitsEvery-th frame.
constexpr std::size_t kLargeCrowd = 2000;
constexpr Frame kUnitsEvery = 6;

/// For each track of the timeline, the event before a frame that began its span at that frame.
std::vector<Event> eventsInForce(const EventLog& events, const World& world) {
    std::set<EntityId> present;
    for (const StoredPose& pose : actorPoses(world)) {
        present.insert(std::bit_cast<EntityId>(pose.id));
    }
    std::vector<Event> found;
    std::set<std::tuple<EntityId, EventKind, int>> tracks;
    for (std::size_t i = events.countThrough(world.frame - 1); i-- > 0;) {
        const Event& event = events[i];
        const bool ofTask = event.kind <= EventKind::TaskEnded;
        const bool ofSeat = event.kind == EventKind::Reservation || event.kind == EventKind::Seat;
        const int part =
            ofTask ? event.layer
                   : (ofSeat ? event.because.seat() : 0) +
                         (event.kind == EventKind::Door ? static_cast<int>(event.because.door()) : 0);
        const bool lasts = ofTask || event.kind == EventKind::Tier || event.kind == EventKind::Seam ||
                           event.kind >= EventKind::Intent;
        if (lasts && present.contains(event.who) &&
            tracks.emplace(event.who, ofTask ? EventKind::Transition : event.kind, part).second) {
            found.push_back(event);
        }
    }
    std::ranges::reverse(found);
    return found;
}

Result<Hash> startHashOf(const Run& run, Progress& progress) {
    if (run.first == 0) {
        return hashOf(*run.keyframes->begin()->second);
    }
    return Player::open(run.assets, kSidePlayer, progress).map([](const Player& fresh) {
        return fresh.hash();
    });
}

}  // namespace

Result<Recorder> Recorder::create(const fs::path& file, const Assets& assets,
                                  std::span<const Expectation> expectations, Hash start) {
    if (!isRecordingFile(file)) {
        return failure(
            Error{file.string(), {}, "a recording's name must end in " + std::string(kRecordingExtension)});
    }
    // Commits are not flushed: they outlive the process, though perhaps not a power cut.
    return Database::inMemory(file)
        .and_then([&](Database draft) {
            return writeHeader(draft, assets, expectations, start).and_then([&] {
                std::error_code ignored;
                fs::remove(file.string() + "-journal", ignored);  // It would be applied to the new file.
                return replaceFile(file, textOf(draft.image()));
            });
        })
        .and_then([&] { return Database::open(file, Database::Mode::Write); })
        .and_then([&](Database database) {
            return database.execute("PRAGMA synchronous = OFF").map([&] {
                return Recorder(std::move(database), assets.setup.game);
            });
        });
}

Result<> Recorder::add(const World& world, std::span<const Event> events, std::span<const Command> commands) {
    const bool isFirst = std::exchange(last_, world.frame) < 0;
    if (hashes_.empty() || world.crowd.size() <= kLargeCrowd || world.frame % kUnitsEvery == 0) {
        units_.add(world.frame, unitPoses(world));
    }
    actors_.add(world.frame, actorPoses(world));
    hashes_.push_back(hashOf(world));
    if (const std::optional<GameStep> step = game_ ? game_->answerAt(world.frame) : std::nullopt) {
        putGameStep(gameSteps_, world.frame, *step);
    }
    std::ranges::transform(events, std::back_inserter(events_), stored);
    std::ranges::transform(commands, std::back_inserter(commands_), orderJson);
    if (!isFirst && world.frame % kFramesPerSecond != 0) {
        return {};
    }
    const bool due =
        isFirst || world.frame % Recording::kSparseKeyframes == 0 || bytesIn(world) <= kLargeWorld;
    return commit(due ? &world : nullptr);
}

Result<> Recorder::add(const Player& player) {
    const Run& run = player.run();
    const Frame frame = player.frame();
    std::vector<Event> events = last_ < 0 ? eventsInForce(run.events, *player.world()) : std::vector<Event>();
    for (std::size_t i = run.events.countThrough(frame - 1), end = run.events.countThrough(frame); i < end;
         ++i) {
        events.push_back(run.events[i]);
    }
    const auto firstAt = [&](Frame at) {
        return std::ranges::lower_bound(*run.commands, at, {}, &Command::frame);
    };
    return add(*player.world(), events, {firstAt(last_), firstAt(frame)});
}

Result<> Recorder::commit(const World* keyframe) {
    const auto packedList = [](auto& values) {
        Bytes bytes;
        putList(bytes, std::exchange(values, {}));
        return packed(bytes);
    };
    // These go first, so that a kill never leaves frames without them.
    if (!gameSteps_.empty()) {
        const Bytes steps = packed(std::exchange(gameSteps_, {}));
        if (Result<> written = database_.query("INSERT INTO game_steps VALUES (?, ?)", {last_, steps});
            !written) {
            return written;
        }
    }
    const std::int64_t first = last_ + 1 - std::ssize(hashes_);
    return database_.query("INSERT INTO slices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           {last_, first, keyframe ? 1 : 0, packedList(hashes_),
                            packed(bytesOf(jsonLine(std::exchange(commands_, {})))), packedList(events_),
                            packed(actors_.take()), packed(units_.take()),
                            keyframe ? packed(saveWorld(*keyframe)) : Bytes()});
}

Result<> Recorder::flush() {
    return hashes_.empty() ? Result<>() : commit(nullptr);
}

Result<> Recorder::setViewpoint(const Viewpoint& view) {
    return writeViewpoint(database_, view);
}

Result<Recorder> recordSpan(const Run& run, Frame first, Frame last,
                            std::span<const Expectation> expectations, Viewpoint view, const fs::path& file,
                            Progress& progress) {
    Result<Player> player = Player::of(run);
    if (!player) {
        return failure(player.error());
    }
    const auto cannotContinue = [&] {
        return failure(
            Error{file.string(),
                  {},
                  "cannot be written: this build does not behave as the one that recorded the run"});
    };
    if (!player->seek(first, &progress)) {
        return failure({}, kCancelled);
    }
    if (player->run().posesOnly) {
        return cannotContinue();
    }
    first = player->frame();
    view.frame = std::clamp(view.frame, first, std::max(first, last));
    std::erase_if(view.bookmarks,
                  [&](const Bookmark& mark) { return mark.frame < first || mark.frame > last; });
    Result<Recorder> recorder = startHashOf(run, progress).and_then([&](Hash start) {
        return Recorder::create(file, *run.assets, expectations, start);
    });
    Result<> written = recorder.and_then(
        [&](Recorder& own) { return own.setViewpoint(view).and_then([&] { return own.add(*player); }); });
    while (written && player->frame() < last && !progress.cancelled()) {
        progress.report("Recording", static_cast<double>(player->frame() - first) / (last - first));
        player->step();
        written = player->run().posesOnly ? cannotContinue() : recorder->add(*player);
    }
    return written.and_then([&] { return recorder->flush(); }).and_then([&] { return std::move(recorder); });
}

Result<> saveSpan(const Run& run, Frame first, Frame last, std::span<const Expectation> expectations,
                  Viewpoint view, const fs::path& file, Progress& progress) {
    const fs::path draft = fs::path(file).replace_extension(".part" + file.extension().string());
    Result<> written = recordSpan(run, first, last, expectations, std::move(view), draft, progress)
                           .map([](const Recorder& /*closed*/) {});
    written = written && progress.cancelled() ? failure({}, kCancelled) : written;
    std::error_code error;
    if (written) {
        fs::remove(file.string() + "-journal", error);
        fs::rename(draft, file, error);
        written = error ? failure({}, "cannot be written: " + error.message()) : written;
    }
    if (!written) {
        fs::remove(draft, error);
    }
    return written.map_error([&](const Error& cause) {
        return Error{file.string(), cause.place, cause.cause};
    });
}

}  // namespace backlot
