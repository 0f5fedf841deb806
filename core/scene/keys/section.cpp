#include "core/scene/keys/section.h"

#include "core/scene/suggest.h"

#include <fmt/core.h>

#include <set>

namespace backlot {

const std::vector<FileSection>& allSections() {
    static const std::vector<FileSection> sections = [] {
        std::vector<FileSection> all = mapSections();
        std::ranges::move(scenerySections(), std::back_inserter(all));
        std::ranges::move(runSections(), std::back_inserter(all));
        return all;
    }();
    return sections;
}

const Json::Object& keptKeys(const Scene& scene, std::string_view owner) {
    static const Json::Object none;
    const auto found = scene.kept.keys.find(owner);
    return found == scene.kept.keys.end() ? none : found->second;
}

void keepKeys(Scene& scene, const std::string& owner, Json::Object keys) {
    std::set<std::string_view> replaced;
    for (const Json::Member& member : keys) {
        replaced.insert(member.first);
    }
    Json::Object& kept = scene.kept.keys[owner];
    std::erase_if(kept, [&](const Json::Member& member) { return replaced.contains(member.first); });
    std::ranges::move(keys, std::back_inserter(kept));
}

Json::Object ownKeptKeys(const Scene& scene, const Scene& base, std::string_view owner) {
    std::map<std::string_view, const Json*> inherited;
    for (const Json::Member& member : keptKeys(base, owner)) {
        inherited[member.first] = &member.second;
    }
    Json::Object own = keptKeys(scene, owner);
    std::erase_if(own, [&](const Json::Member& member) {
        const auto found = inherited.find(member.first);
        return found != inherited.end() && *found->second == member.second;
    });
    return own;
}

Key<Scene> groupKey(const std::string& name, const Keys<Scene>& keys) {
    return {
        name,
        [=](const Cursor& at, Scene& scene) { keepKeys(scene, name, readObject(at, keys, scene)); },
        [=](const Scene& scene, const Scene& base) -> std::optional<Json> {
            Json::Object members = writeObject(keys, scene, base);
            appendKept(members, ownKeptKeys(scene, base, name));
            return members.empty() ? std::nullopt : std::optional<Json>(std::move(members));
        },
        false,
        objectSchema(keys),
    };
}

void declareId(const Cursor& item, const std::string& id, Reading::Named named) {
    if (id.empty()) {
        item.require("id").fail("an id cannot be empty");
    }
    const auto [entry, fresh] = item.reading().namesOf(named.kind).try_emplace(id, named);
    if (!fresh) {
        item.require("id").fail(
            fmt::format("duplicate id: another {} is named {}", nounOf(entry->second.kind), inQuotes(id)));
    }
}

std::string freshId(Reading& reading, Reading::Kind kind, std::size_t index) {
    std::string id = fmt::format("{}_{}", nounOf(kind), index);
    std::ranges::replace(id, ' ', '_');
    while (reading.find(kind, id)) {
        id += '_';
    }
    return id;
}

}  // namespace backlot
