#pragma once

#include <cstdint>

// What a scene may hold. Input past these is refused at once; docs/scene-file.md states them.

namespace backlot {

inline constexpr std::uintmax_t kMaxSceneBytes = std::uintmax_t{256} << 20;
inline constexpr std::size_t kMaxBaseDepth = 16;

inline constexpr double kMaxCoordinate = 1e7;  ///< m from the origin
inline constexpr double kMaxHeight = 1e4;      ///< m above or below zero
inline constexpr double kMaxExtent = 2e5;      ///< m across all that a scene places
inline constexpr double kMaxSpeed = 150;       ///< m/s
inline constexpr double kMaxSeconds = 1e6;

inline constexpr double kLeastMeshScale = 1e-4;
inline constexpr double kMostMeshScale = 1e4;
inline constexpr double kLeastCost = 0.01;  ///< Of a metre of path.
inline constexpr double kMostCost = 1000;
inline constexpr double kLeastGreen = 1;  ///< s
inline constexpr double kMostGreen = 600;

inline constexpr double kMaxNodeRadius = 1000;  ///< m

inline constexpr int kMaxLanes = 16;  ///< Each way.
inline constexpr int kMaxTraffic = 1'000'000;
inline constexpr int kMaxUnits = 2'000'000;  ///< In all waves of all crowds together.
inline constexpr std::size_t kMaxCrowds = 1'000;
inline constexpr double kLeastUnitRadius = 0.05;  ///< m
inline constexpr double kMostUnitRadius = 10;
inline constexpr double kMaxUnitSpeed = 50;  ///< m/s
inline constexpr double kMaxSight = 50;      ///< m
inline constexpr double kMaxHealth = 1e6;
inline constexpr std::size_t kMaxPeds = 10'000;

}  // namespace backlot
