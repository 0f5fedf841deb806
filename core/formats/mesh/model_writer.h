#pragma once

#include "core/base/error.h"
#include "core/base/maths.h"

#include <array>
#include <span>
#include <vector>

namespace backlot {

/// Triangles of one material, in the file's axes.
struct ModelPart {
    std::string name;
    Vec3f colour{0.5F};  ///< Linear red, green and blue.
    std::vector<std::array<Vec3f, 3>> triangles;
};

// Parts with no triangles are left out.
Result<std::string> glbOf(std::span<const ModelPart> parts, const std::string& credit);
/// With no file of materials beside it.
Result<std::string> objOf(std::span<const ModelPart> parts, const std::string& credit);

}  // namespace backlot
