#pragma once

#include "core/scene/json.h"

#include <optional>
#include <span>

// Pieces of JSON Schema, from which each codec says what it reads.

namespace backlot {

inline Json typeSchema(const char* type) {
    return Json::Object{{"type", type}};
}

Json rangeSchema(const char* type, Json least, Json most);
Json wordSchema(std::span<const std::string> words);
Json listSchema(Json item, int least = 0, std::optional<int> most = {});
Json pointSchema();

}  // namespace backlot
