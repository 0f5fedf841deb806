#include "core/replay/history.h"

namespace backlot {

std::size_t bytesIn(const Keyframes& keyframes) {
    std::size_t bytes = 0;
    for (const auto& [frame, world] : keyframes) {
        bytes += bytesIn(*world);
    }
    return bytes;
}

void thin(Keyframes& keyframes, std::size_t budget, Frame& every, const std::set<Frame>& pinned) {
    while (every <= keyframes.rbegin()->first && bytesIn(keyframes) > budget) {
        every *= 2;
        std::erase_if(keyframes, [&, first = keyframes.begin()->first](const auto& kept) {
            return kept.first % every != 0 && kept.first != first && !pinned.contains(kept.first);
        });
    }
}

History::History(const HistoryOptions& options, std::shared_ptr<const Keyframes> keyframes)
    : options_(options), keyframes_(keyframes ? std::move(keyframes) : std::make_shared<const Keyframes>()),
      bytes_(bytesIn(*keyframes_)) {}

void History::keep(const std::shared_ptr<const World>& world, std::size_t heldElsewhere) {
    const Frame frame = world->frame;
    recent_[frame] = world;
    // Frames just ahead stay too, so that rocking over a moment costs nothing.
    recent_.erase(recent_.begin(), recent_.lower_bound(frame - options_.recentFrames));
    recent_.erase(recent_.upper_bound(frame + options_.recentFrames), recent_.end());

    const bool due = keyframes_->empty() || frame % options_.keyframeEvery == 0 || pinned_.contains(frame);
    if (!due || keyframes_->contains(frame)) {
        return;
    }
    const std::size_t size = bytesIn(*world);
    Keyframes more = *keyframes_;
    more.emplace(frame, world);
    bytes_ += size;
    otherBytes_ = heldElsewhere + size * (2 * options_.recentFrames + 1);
    // Keyframes always get half, or a huge world would have none.
    const std::size_t room = options_.budget - std::min(otherBytes_, options_.budget / 2);
    if (bytes_ <= room) {
        keyframes_ = std::make_shared<const Keyframes>(std::move(more));
        return;
    }
    thin(more, room, options_.keyframeEvery, pinned_);
    replace(std::move(more));
}

std::shared_ptr<const World> History::nearest(Frame frame) const {
    auto best = std::prev(keyframes_->upper_bound(frame))->second;
    if (const auto after = recent_.upper_bound(frame); after != recent_.begin()) {
        const auto& candidate = std::prev(after)->second;
        best = candidate->frame > best->frame ? candidate : best;
    }
    return best;
}

void History::dropAfter(Frame frame) {
    recent_.erase(recent_.upper_bound(frame), recent_.end());
    if (const auto after = keyframes_->upper_bound(frame); after != keyframes_->end()) {
        replace({keyframes_->begin(), after});
    }
}

void History::replace(Keyframes keyframes) {
    bytes_ = bytesIn(keyframes);
    keyframes_ = std::make_shared<const Keyframes>(std::move(keyframes));
}

}  // namespace backlot
