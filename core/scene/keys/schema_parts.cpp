#include "core/scene/keys/schema_parts.h"

namespace backlot {

Json rangeSchema(const char* type, Json least, Json most) {
    return Json::Object{{"type", type}, {"minimum", std::move(least)}, {"maximum", std::move(most)}};
}

Json wordSchema(std::span<const std::string> words) {
    return Json::Object{{"enum", Json::Array(words.begin(), words.end())}};
}

Json listSchema(Json item, int least, std::optional<int> most) {
    Json::Object schema{{"type", "array"}, {"items", std::move(item)}};
    if (least > 0) {
        schema.emplace_back("minItems", least);
    }
    if (most) {
        schema.emplace_back("maxItems", *most);
    }
    return schema;
}

Json pointSchema() {
    return Json::Object{{"$ref", "#/$defs/point"}};
}

}  // namespace backlot
