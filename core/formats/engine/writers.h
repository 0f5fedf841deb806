#pragma once

#include "core/formats/export.h"
#include "core/formats/omissions.h"
#include "core/formats/rounding.h"
#include "core/scene/json.h"

// Each writer returns a file's bytes. docs/exports.md describes them.

namespace backlot {

struct ExportJob {
    const Assets& assets;
    std::string name;
    ExportOptions options;
    const Workers& workers;
    Progress& progress;
    Omissions& omissions;
};

Result<std::string> writeLevelGlb(const ExportJob& job);
Result<std::string> writeLevelObj(const ExportJob& job);
Result<std::string> writeDetourNavMesh(const ExportJob& job);
Result<std::string> writeNavMeshJson(const ExportJob& job);
Result<std::string> writeNavMeshObj(const ExportJob& job);
Result<std::string> writeLanesJson(const ExportJob& job);

/// Writes quantities in an engine's axes and unit.
class EngineJson {
public:
    explicit EngineJson(Engine engine) : engine_(engine), axes_(axesOf(engine)) {}

    Json point(Vec3 at) const { return list(axes_.point(at)); }
    Json direction(Vec3 along) const { return list(axes_.direction(along)); }
    /// Also a speed.
    Json length(double metres) const { return toTenthOfMillimetre(metres * axes_.unitsPerMetre); }

    /// The members that each such file starts with.
    Json::Object head(std::string_view format, const std::string& credit) const {
        return {{"format", format},         {"version", 1},
                {"engine", keyOf(engine_)}, {"units_per_metre", axes_.unitsPerMetre},
                {"east", list(axes_.east)}, {"north", list(axes_.north)},
                {"up", list(axes_.up)},     {"credit", credit}};
    }

private:
    static Json list(Vec3 v) {
        const Vec3 rounded = toTenthOfMillimetre(v);
        return Json::Array{rounded.x, rounded.y, rounded.z};
    }

    Engine engine_;
    Axes axes_;
};

}  // namespace backlot
