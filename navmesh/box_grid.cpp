#include "navmesh/box_grid.h"

#include "navmesh/plane.h"

#include <numeric>

namespace backlot::nav {
namespace {

constexpr double kSmallestBucket = 32;  // m
constexpr double kMostBucketsAcross = 512;

bool isProper(const Box& box) {
    const Vec2 size = box.max - box.min;
    return size.x >= 0 && size.y >= 0 && std::isfinite(size.x + size.y);
}

}  // namespace

template <class Visit>
void BoxGrid::forBuckets(const Box& box, Visit visit) const {
    const auto bucketAt = [&](Vec2 point) {
        return glm::ivec2(glm::clamp((point - bounds_.min) / bucketSize_, Vec2(0), Vec2(buckets_ - 1)));
    };
    const glm::ivec2 first = bucketAt(box.min);
    const glm::ivec2 last = bucketAt(box.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(static_cast<std::size_t>(y) * buckets_.x + x);
        }
    }
}

BoxGrid::BoxGrid(std::vector<Box> boxes) : boxes_(std::move(boxes)), bounds_(kNoBox) {
    std::vector<std::uint32_t> proper;
    for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
        if (isProper(boxes_[i])) {
            proper.push_back(i);
            bounds_ = {glm::min(bounds_.min, boxes_[i].min), glm::max(bounds_.max, boxes_[i].max)};
        }
    }
    if (proper.empty()) {
        return;
    }
    const Vec2 size = bounds_.max - bounds_.min;
    bucketSize_ = std::max(kSmallestBucket, std::max(size.x, size.y) / kMostBucketsAcross);
    buckets_ = glm::ivec2(size / bucketSize_) + 1;

    starts_.assign(static_cast<std::size_t>(buckets_.x) * buckets_.y + 1, 0);
    for (const std::uint32_t i : proper) {
        forBuckets(boxes_[i], [&](std::size_t bucket) { ++starts_[bucket]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    for (const std::uint32_t i : proper) {
        forBuckets(boxes_[i], [&](std::size_t bucket) { members_[--starts_[bucket]] = i; });
    }
}

std::vector<std::uint32_t> BoxGrid::touching(const Box& box) const {
    std::vector<std::uint32_t> found;
    if (members_.empty() || !touch(box, bounds_)) {
        return found;
    }
    forBuckets(box, [&](std::size_t bucket) {
        for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
            if (touch(boxes_[members_[i]], box)) {
                found.push_back(members_[i]);
            }
        }
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace backlot::nav
