#pragma once

#include "core/replay/recording/database.h"
#include "core/replay/recording/vocabulary.h"
#include "core/world/world.h"

namespace backlot::recording {

struct StoredPose {
    std::uint64_t id = 0;
    std::uint64_t carrier = 0;         ///< Of a seated ped.
    std::array<std::int32_t, 3> at{};  ///< mm
    std::int16_t heading = 0;          ///< 1/100 degree
    std::int16_t speed = 0;            ///< cm/s
    std::uint8_t type = 0;
    std::uint8_t tier = 0;
    std::int8_t seat = kNoSeat;
    std::array<std::uint8_t, 5> padding{};
};
static_assert(sizeof(StoredPose) == 40);

/// By id.
using PoseList = std::vector<StoredPose>;

/// Of vehicles, trailers and peds.
PoseList actorPoses(const World& world);
PoseList unitPoses(const World& world);

/// The lists of some frames in a row. Each is stored as its change from the one before, and byte by byte,
/// which leaves long runs of zeros to compress.
class PoseWriter {
public:
    void add(Frame frame, PoseList poses);
    /// Starts afresh.
    Bytes take();

private:
    PoseList last_;
    Bytes bytes_;
};

struct PosedFrame {
    Frame frame = 0;
    PoseList poses;
};

std::vector<PosedFrame> readPoses(std::span<const std::byte> bytes);

/// A world in which these stand, and nothing else holds: it can be drawn, and not stepped.
World worldOfPoses(const Assets& assets, const Translator& words, Frame frame, const PoseList& actors,
                   const PoseList& units);

}  // namespace backlot::recording
