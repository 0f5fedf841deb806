#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

// What an exploration runs. It is a function of the scene and the options, so every shard makes the same.

namespace backlot::explore {

NAMED_ENUM(Fault, None, Cancel, Preempt, Lock, BlockDoors, TakeSeat, DriveOff, RemovePed, RemoveVehicle,
           Interrupt, MakeDummy, MakeFar, LateResult, StalePed, StaleSeat, StaleReservation, RemoveTarget)

struct Sweep {
    std::optional<double> seconds;  ///< Of a run without a fault; by default the scene's usual.
    int seeds = 4;                  ///< Besides the scene's own.
    int poses = 8;                  ///< Starting poses of each vehicle with a manoeuvre or a tactic.
    Frame every = 1;                ///< From one frame with a fault to the next.
    bool cross = false;  ///< Inject the faults into every variant, and not only the scene as it is.
};

/// The scene with one thing changed.
struct Variant {
    std::string axis;  ///< "Seed", "Type of car"
    std::string value;
    std::function<void(Setup&)> change;
    bool keepsExpectations = true;  ///< They need not hold for another seat or type of vehicle.
};

/// One run, and one cell of the matrix.
struct Case {
    std::size_t variant = 0;
    Fault fault = Fault::None;
    std::string ped;  ///< Whose boarding the fault meets; or the vehicle whose target is removed.
    Command command;  ///< That injects it.
};

struct MatrixRow {
    std::string title;
    std::vector<std::string> columns;  ///< The label of each cell: a value, or a frame.
    bool byFrame = false;

    bool operator==(const MatrixRow&) const = default;
};

struct Plan {
    Scene scene;
    double seconds = 0;
    std::vector<Variant> variants;  ///< The first is the scene as it is.
    std::vector<Case> cases;        ///< Row by row.
    std::vector<MatrixRow> rows;

    Scene sceneOf(std::size_t variant) const;
    /// With its fault in the script, so that it replays that run.
    Scene sceneOf(const Case& one) const;
    /// "cancel for ann at frame 41"
    std::string titleOf(const Case& one) const;
    /// The same for plans that make the same runs.
    std::string identity() const;
};

/// Runs the scene once, to find the frames on which each ped is boarding, and each mission has a target.
Result<Plan> makePlan(Scene scene, const Sweep& sweep, Progress& progress);

}  // namespace backlot::explore
