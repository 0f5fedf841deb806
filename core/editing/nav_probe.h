#pragma once

#include "core/editing/sketch.h"
#include "core/world/assets.h"
#include "navmesh/diagnosis.h"

namespace backlot::edit {

/// What the designer has asked of the navmesh. It is answered afresh after each edit.
struct NavQuestion {
    NavProfile profile = NavProfile::Ped;
    std::optional<Vec3> from;  ///< Of a test path.
    std::optional<Vec3> to;
    std::optional<Vec3> why;  ///< Why is there no navmesh here?

    bool operator==(const NavQuestion&) const = default;
};

struct NavAnswer {
    std::optional<nav::Path> path;
    std::optional<nav::Diagnosis> diagnosis;
    std::string explanation;  ///< Of the diagnosis.

    /// A line for each part; empty if nothing was asked.
    std::string text() const;
    void draw(const NavQuestion& question, Sketch& sketch) const;
};

/// It bakes what it needs, and so may take long. Any thread may call it.
Result<NavAnswer> answer(const Assets& assets, const NavQuestion& question, const Progress& progress);

/// A path that gives up, with nothing, once `progress` is cancelled.
std::optional<nav::Path> pathUnlessCancelled(const nav::NavMesh& mesh, const nav::Spot& from,
                                             const nav::Spot& to, const NavSetup& setup,
                                             const Progress& progress, bool takesLinks = true);

}  // namespace backlot::edit
