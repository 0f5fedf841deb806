#include "core/editing/nav_probe.h"

#include "core/base/polygon.h"
#include "core/map/level/level_navmesh.h"

namespace backlot::edit {
namespace {

struct Abandoned {};

/// Says what blocks a point, where the scene has a name for that.
std::string explain(const nav::Diagnosis& diagnosis, const AuthoredMap& map) {
    const Vec2 at(diagnosis.at);
    if (diagnosis.verdict != nav::Verdict::Blocked) {
        return nav::textOf(diagnosis);
    }
    for (const Building& building : map.buildings) {
        if (contains(building.outline, at)) {
            return "Blocked: this is inside or on top of the building \"" + building.id + "\".";
        }
    }
    for (const NavArea& area : map.navAreas) {
        if (area.area == AreaKind::Blocked && contains(area.outline, at)) {
            return "Blocked: this is in the blocked area \"" + area.id + "\".";
        }
    }
    return nav::textOf(diagnosis);
}

std::string textOf(const nav::Path& path) {
    switch (path.status) {
    case nav::PathStatus::Complete:
        return "Complete path: " + metresText(path.length) + ".";
    case nav::PathStatus::Partial:
        return "Partial path: it ends after " + metresText(path.length) + ", as near to the goal as it can.";
    default:
        return "No path: the start is not on the navmesh.";
    }
}

}  // namespace

std::optional<nav::Path> pathUnlessCancelled(const nav::NavMesh& mesh, const nav::Spot& from,
                                             const nav::Spot& to, const NavSetup& setup,
                                             const Progress& progress, bool takesLinks) {
    // The search calls this whenever it needs more tiles, which is where its time goes.
    const nav::ParallelFor bake = [&](std::size_t count, const std::function<void(std::size_t)>& work) {
        for (std::size_t i = 0; i < count; ++i) {
            if (progress.cancelled()) {
                throw Abandoned();
            }
            work(i);
        }
    };
    try {
        return mesh.path(from, to, {setup.costs, bake, takesLinks});
    } catch (const Abandoned&) {
        return std::nullopt;
    }
}

Result<NavAnswer> answer(const Assets& assets, const NavQuestion& question, const Progress& progress) {
    const auto spotOf = [](Vec3 point) { return nav::Spot{Vec2(point), point.z}; };
    NavAnswer found;
    try {
        const nav::NavMesh& mesh = assets.level->navMesh(question.profile, Workers(1));
        if (question.why) {
            found.diagnosis = mesh.diagnose(spotOf(*question.why));
            found.explanation = explain(*found.diagnosis, assets.map.authored);
        }
        if (question.from && question.to) {
            found.path = pathUnlessCancelled(mesh, spotOf(*question.from), spotOf(*question.to),
                                             assets.map.authored.navmesh, progress);
        }
    } catch (const std::runtime_error& tooIntricate) {
        return failure("", tooIntricate.what());
    }
    return progress.cancelled() ? failure("", kCancelled) : Result<NavAnswer>(std::move(found));
}

std::string NavAnswer::text() const {
    return explanation + (diagnosis && path ? "\n" : "") + (path ? textOf(*path) : "");
}

void NavAnswer::draw(const NavQuestion& question, Sketch& sketch) const {
    if (path && question.to) {
        const Ink ink = path->status == nav::PathStatus::Complete ? Ink::Good : Ink::Bad;
        sketch.lines.push_back({.points = path->points, .ink = ink, .arrow = true});
        if (path->status == nav::PathStatus::Partial) {
            sketch.lines.push_back(
                {.points = {path->points.back(), *question.to}, .ink = ink, .dashed = true});
        }
        sketch.labels.push_back({*question.to, textOf(*path), ink});
    }
    if (diagnosis) {
        const Ink ink = diagnosis->verdict == nav::Verdict::Walkable ? Ink::Good : Ink::Bad;
        sketch.marks.push_back({diagnosis->at, Marker::Cross, ink});
        sketch.labels.push_back({diagnosis->at, explanation, ink});
    }
    for (const std::optional<Vec3>& end : {question.from, question.to}) {
        if (end) {
            sketch.marks.push_back({*end, Marker::Ring, Ink::Guide});
        }
    }
}

}  // namespace backlot::edit
