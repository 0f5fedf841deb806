#pragma once

#include "core/map/authored_map.h"

#include <array>
#include <cstdint>

namespace backlot {

/// An index into Map::lanes. It changes when the map does, so commands and files never hold one.
using LaneIndex = std::int32_t;
inline constexpr LaneIndex kNoLane = -1;

/// Vehicles are grouped by the ground that they sweep: cars and vans, then trucks and buses.
NAMED_ENUM(SizeClass, Car, Large)
inline constexpr std::array kSizes{SizeClass::Car, SizeClass::Large};
inline constexpr std::size_t kSizeClasses = kSizes.size();

/// A set of size classes.
struct Sizes {
    std::uint8_t bits = 0;

    static constexpr Sizes all() { return {(1U << kSizeClasses) - 1}; }
    bool has(SizeClass size) const { return (bits >> static_cast<unsigned>(size) & 1U) != 0; }
    void remove(SizeClass size) { bits &= ~(1U << static_cast<unsigned>(size)); }
    void add(SizeClass size) { bits |= 1U << static_cast<unsigned>(size); }
};

struct LanePoint {
    Vec3f offset;        ///< m from the lane's origin
    float speedSquared;  ///< m²/s²: the most from which all limits and bends ahead on this lane can be met
};

/// A stretch of another lane of a junction, which a large vehicle's body swings over as it turns.
struct BorrowedLane {
    LaneIndex lane = kNoLane;
    float from = 0;  ///< m along it
    float to = 0;
    bool arrives = false;  ///< It leads into the junction, so that no lease keeps vehicles off it.
};

/// A path for a front axle: a lane of a road, or a turn through a junction. The two alternate on a route.
struct alignas(64) Lane {
    // What drivers read of the lanes ahead, in one cache line.
    float length = 0;             ///< m
    float speedLimit = 0;         ///< m/s
    float entrySpeedSquared = 0;  ///< Of its first point.

    /// Of a road's lane, the turns from its end, which are consecutive. Of a turn, the lane that it joins.
    LaneIndex firstNext = kNoLane;
    std::int32_t nextCount = 0;
    LaneIndex from = kNoLane;  ///< Of a turn, the lane that it leaves.

    std::int32_t road = -1;      ///< Of a road's lane.
    std::int32_t junction = -1;  ///< The one that a turn crosses, or at which a road's lane ends.

    Sizes passes = Sizes::all();  ///< Who can steer along it, if need be over other lanes.
    Sizes fits = Sizes::all();    ///< Who can drive it without striking other lanes.
    Sizes roams;                  ///< Who can also go on from it for ever, or reach an exit.

    bool backward = false;      ///< It runs against its road's direction.
    std::uint8_t fromKerb = 0;  ///< 0 for the outermost lane of its direction.
    std::uint8_t abreast = 1;   ///< Lanes of its road in its direction, itself included.
    std::uint8_t oncoming = 0;  ///< And in the other.
    bool isEntry = false;       ///< It starts at the map's edge.
    bool isExit = false;        ///< It ends at the map's edge.

    // Of a turn.
    TurnDirection direction = TurnDirection::Straight;
    bool needsLease = false;      ///< False where a road merely goes on, and nothing crosses or merges.
    std::uint8_t rightOfWay = 0;  ///< A turn gives way to those with more.
    std::uint8_t signalGroup = 0;
    bool zips = false;    ///< It joins another turn so gently that their vehicles can fall in at speed.
    bool merges = false;  ///< It zips and nothing crosses it, so that neither has right of way.
    std::array<float, kSizeClasses> clearOfAll{};  ///< m: the greatest of its clearances, for each size
    std::int32_t firstBorrowed = 0;                ///< Into its junction's borrowed lanes.
    std::int32_t borrowedCount = 0;

    // Its geometry, in the next.
    alignas(64) Vec3 origin{0};
    std::vector<LanePoint> points;  ///< Evenly spaced, so that a look-up needs no search.
    float pointsPerMetre = 0;
    float width = 0;                  ///< m
    std::int32_t startJunction = -1;  ///< Of a road's lane.
    bool underLowBridge = false;

    bool isTurn() const { return from != kNoLane; }

    /// Distances beyond either end continue straight on.
    Vec3 pointAt(double distance) const {
        const auto [index, share] = locate(distance);
        const Vec3f a = points[index].offset;
        return origin + Vec3(a + (points[index + 1].offset - a) * share);
    }

    Vec2 directionAt(double distance) const {
        const std::size_t index = locate(distance).first;
        return unitOr(Vec2(points[index + 1].offset - points[index].offset));
    }

    float speedSquaredAt(double distance) const {
        const auto [index, share] = locate(distance);
        const float a = points[index].speedSquared;
        return a + (points[index + 1].speedSquared - a) * std::clamp(share, 0.0F, 1.0F);
    }

    /// The point before a distance, and the share of the way from it to the next.
    std::pair<std::size_t, float> locate(double distance) const {
        const float steps = static_cast<float>(distance) * pointsPerMetre;
        const int index = std::clamp(static_cast<int>(steps), 0, static_cast<int>(points.size()) - 2);
        return {static_cast<std::size_t>(index), steps - static_cast<float>(index)};
    }
};

}  // namespace backlot
