#include "navmesh/diagnosis.h"

#include <cmath>
#include <sstream>

namespace backlot::nav {
namespace {

struct Wording {
    std::string_view key;
    std::string_view text;  ///< $ stands for what was measured, and # for its limit.
};

constexpr Wording kWordings[] = {
    {"walkable", "There is navmesh here."},
    {"no_surface", "No surface: there is no geometry here to stand on."},
    {"blocked", "Blocked: this is inside or on top of something solid, or in a blocked area."},
    {"too_steep", "Too steep: slope $°, agent walks up to #°. It was dropped when the voxels were made."},
    {"too_low", "Too low: headroom $ m, agent needs # m. It was dropped when the voxels were filtered."},
    {"too_narrow", "Eroded by the radius: opening $ m, agent needs # m."},
    {"too_coarse",
     "Eroded by the radius: opening $ m would do, but cells of this size need # m. Lower the cell size."},
    {"near_wall", "Eroded by the radius: a wall is $ m away, and the mesh keeps about # m from walls."},
    {"near_edge",
     "Eroded by the radius: the walkable ground ends $ m away, and the mesh keeps about # m from its edge."},
    {"small_region", "Region too small: $ m², and the smallest that is kept is # m²."},
    {"cut_off", "Cut off: there is navmesh here, but it is an island of $ m² with no way to the rest."},
    {"faces_down",
     "Faces down: the triangles here are wound as a ceiling is. Flip their normals, or check the up axis."},
};

}  // namespace

std::string_view keyOf(Verdict verdict) {
    return kWordings[static_cast<std::size_t>(verdict)].key;
}

std::string textOf(const Diagnosis& diagnosis) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    for (const char c : kWordings[static_cast<std::size_t>(diagnosis.verdict)].text) {
        if (c == '$' || c == '#') {
            const double number = c == '$' ? diagnosis.measured : diagnosis.limit;
            text << (number < 10 ? std::round(number * 100) / 100 : std::round(number));
        } else {
            text << c;
        }
    }
    return text.str();
}

}  // namespace backlot::nav
