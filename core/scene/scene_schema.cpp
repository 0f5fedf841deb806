#include "core/scene/keys/section.h"
#include "core/scene/scene_file.h"

namespace backlot {
namespace {

/// An object with `properties` takes a line for each, so that the schema diffs well.
void write(std::string& text, const Json& json, std::size_t depth) {
    const std::string line = jsonLine(json);
    const auto* members = json.as<Json::Object>();
    constexpr std::size_t kLongestLine = 90;
    if (!members || line.size() <= kLongestLine) {
        text += line;
        return;
    }
    text += "{";
    for (const auto& [key, value] : *members) {
        text += (&key == &members->front().first ? "\n" : ",\n") + std::string(2 * depth + 2, ' ');
        text += jsonLine(key) + ": ";
        write(text, value, depth + 1);
    }
    text += "\n" + std::string(2 * depth, ' ') + "}";
}

}  // namespace

std::string sceneSchema() {
    Json::Object properties{{"format", Json::Object{{"const", kSceneFormat}}},
                            {"version", rangeSchema("integer", 1, kSceneVersion)},
                            {"base", typeSchema("string")}};
    for (const FileSection& section : allSections()) {
        properties.emplace_back(section.key.name, section.key.schema);
    }
    const Json schema =
        Json::Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                     {"title", "A Backlot scene"},
                     {"type", "object"},
                     {"required", Json::Array{"format", "version"}},
                     {"properties", std::move(properties)},
                     {"$defs", Json::Object{{"point", listSchema(typeSchema("number"), 2, 3)}}}};
    std::string text;
    write(text, schema, 0);
    return text + "\n";
}

}  // namespace backlot
