#include "core/replay/recording/recording.h"

#include "core/replay/recording/game_steps.h"
#include "core/replay/recording/layout.h"
#include "core/replay/recording/plain_data.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"

#include <fmt/core.h>

namespace backlot {

using namespace recording;

namespace {

constexpr const char* kActors = "SELECT actors FROM slices WHERE last = ?";
constexpr const char* kUnits = "SELECT units FROM slices WHERE last = ?";
constexpr const char* kKeyframe = "SELECT keyframe FROM slices WHERE last = ?";

const PoseList& posesFor(const std::vector<PosedFrame>& frames, Frame frame) {
    static const PoseList none;
    const auto after = std::ranges::upper_bound(frames, frame, {}, &PosedFrame::frame);
    return after == frames.begin() ? none : std::prev(after)->poses;
}

}  // namespace

Result<std::shared_ptr<const Recording>> Recording::open(const std::filesystem::path& file) {
    Result<Database> database =
        checkReadable(file).and_then([&] { return Database::open(file, Database::Mode::Read); });
    Result<Header> header = database.and_then([&](const Database& own) { return readHeader(own, file); });
    if (!header) {
        return failure(header.error());
    }
    if (header->scene.setup.adapter == AdapterKind::Game) {
        // A connection of its own, since runs of the scene outlive this object.
        header->scene.setup.game =
            Database::open(file, Database::Mode::Read).map(storedGamePhysics).value_or(nullptr);
    }
    std::shared_ptr<Recording> recording(new Recording(std::move(*database), std::move(*header)));
    const bool whole = recording->readSlices();
    if (recording->slices_.empty()) {
        return failure(
            Error{file.string(), "its first frame", whole ? "it has none" : "it is damaged or cut short"});
    }
    if (!whole) {
        recording->header_.scene.warnings.push_back(
            {file.string(), fmt::format("frame {}", recording->last() + 1),
             "it is damaged or cut short from here on; the frames before are intact"});
    }
    Viewpoint& view = recording->header_.view;
    view.frame = std::clamp(view.frame, recording->first(), recording->last());
    std::erase_if(view.bookmarks, [&](const Bookmark& mark) {
        return mark.frame < recording->first() || mark.frame > recording->last();
    });
    return recording;
}

bool Recording::readSlices() {
    bool whole = true;

    const Result<> read = database_.query(
        "SELECT last, first, has_keyframe, hashes, commands, events FROM slices ORDER BY last", {},
        [&](const Database::Row& row) { return whole = readSlice(row); });
    whole = whole && read;
    // The large columns of the last may lie in the part that is lost.
    while (!slices_.empty() && (blob(kUnits, last()).empty() ||
                                (slices_.back().hasKeyframe && blob(kKeyframe, last()).empty()))) {
        const Frame from = slices_.back().first;
        std::erase_if(events_, [&](const StoredEvent& event) { return event.frame >= from; });
        std::erase_if(commands_, [&](const Command& command) { return command.frame >= from - 1; });
        slices_.pop_back();
        whole = false;
    }
    return whole && database_.isAsLongAsItSays();
}

bool Recording::readSlice(const Database::Row& row) {
    const Slice slice{static_cast<Frame>(row.whole(1)), static_cast<Frame>(row.whole(0)), row.whole(2) != 0};
    const std::optional<Bytes> hashBytes = unpacked(row.bytes(3));
    const std::optional<Bytes> orderBytes = unpacked(row.bytes(4));
    const std::optional<Bytes> eventBytes = unpacked(row.bytes(5));
    if (!hashBytes || !orderBytes || !eventBytes || slice.first < 0 ||
        (!slices_.empty() && slice.first != last() + 1)) {
        return false;
    }
    std::span<const std::byte> rest = *hashBytes;
    const std::vector<Hash> hashes = takeList<Hash>(rest);
    const Result<std::vector<Command>> orders = parseJson(textOf(*orderBytes)).and_then(readOrders);
    if (hashes.empty() || std::ssize(hashes) != std::int64_t{slice.last} - slice.first + 1 || !orders) {
        return false;
    }
    rest = *eventBytes;
    std::ranges::copy(takeList<StoredEvent>(rest), std::back_inserter(events_));
    std::ranges::copy(hashes, std::back_inserter(hashes_));
    std::ranges::copy(*orders, std::back_inserter(commands_));
    slices_.push_back(slice);
    return true;
}

Bytes Recording::blob(const char* sql, Frame last) const {
    std::optional<Bytes> bytes;
    const Result<> read = database_.query(sql, {last}, [&](const Database::Row& row) {
        bytes = unpacked(row.bytes(0));
        return false;
    });
    return read ? std::move(bytes).value_or(Bytes()) : Bytes();
}

bool Recording::hasLayoutOf(const Assets& assets) const {
    return header_.layoutHash == hashText(layoutHashOf(assets));
}

bool Recording::startsAs(const Assets& assets, const World& start) const {
    return hasLayoutOf(assets) && header_.startHash == hashText(hashOf(start));
}

EventLog Recording::events(const Assets& assets) const {
    const Translator words(header_.vocabulary, assets);
    EventLog log;
    for (const StoredEvent& theirs : events_) {
        log.append(std::array{words.event(theirs)});
    }
    return log;
}

std::optional<Frame> Recording::firstDamage() const {
    const std::scoped_lock lock(mutex_);
    const auto damaged = std::ranges::find_if(slices_, [&](const Slice& slice) {
        return blob(kActors, slice.last).empty() || blob(kUnits, slice.last).empty() ||
               (slice.hasKeyframe && blob(kKeyframe, slice.last).empty());
    });
    return damaged != slices_.end() ? std::optional(damaged->first) : std::nullopt;
}

Frame Recording::keyframeBefore(Frame frame) const {
    auto slice = std::ranges::upper_bound(slices_, frame, {}, &Slice::last);
    while (slice != slices_.begin()) {
        if ((--slice)->hasKeyframe) {
            return slice->last;
        }
    }
    return -1;
}

std::shared_ptr<const World> Recording::keyframeAt(Frame frame) const {
    if (keyframeBefore(frame) != frame) {
        return nullptr;
    }
    const std::scoped_lock lock(mutex_);
    Result<World> world = loadWorld(blob(kKeyframe, frame));
    const bool fits = world && world->frame == frame && hashOf(*world) == hashAt(frame);
    return fits ? std::make_shared<const World>(std::move(*world)) : nullptr;
}

std::shared_ptr<const World> Recording::posesAt(const Assets& assets, Frame frame) const {
    const Frame slice = std::ranges::lower_bound(slices_, frame, {}, &Slice::last)->last;
    const std::scoped_lock lock(mutex_);
    if (std::exchange(cache_.posesOf, slice) != slice) {
        cache_.actors = readPoses(blob(kActors, slice));
        cache_.units = readPoses(blob(kUnits, slice));
    }
    return std::make_shared<const World>(worldOfPoses(assets, Translator(header_.vocabulary, assets), frame,
                                                      posesFor(cache_.actors, frame),
                                                      posesFor(cache_.units, frame)));
}

std::vector<Snapshot> Recording::snapshotsAt(const Assets& assets, Frame frame, EntityId entity) const {
    const Frame keyframe = keyframeBefore(frame);
    const std::scoped_lock lock(mutex_);
    if (std::exchange(cache_.keyframeOf, keyframe) != keyframe) {
        cache_.keyframe = blob(kKeyframe, keyframe);
    }
    return snapshotsIn(cache_.keyframe, header_.layout, Translator(header_.vocabulary, assets), entity);
}

}  // namespace backlot
