#pragma once

#include "core/scene/keys/key.h"
#include "core/scene/scene.h"

/// Reaches a part of a scene, const or not.
#define SCENE_PART(path) ([](auto& scene) -> auto& { return scene.path; })

namespace backlot {

/// A top-level key. It is read into a copy of the base, and written against the base as its default.
struct FileSection {
    FileSection(Key<Scene> own) : key(std::move(own)) {}

    Key<Scene> key;

    // Lists alone have these.
    std::function<std::size_t(const Scene&)> size;
    std::function<bool(const Scene&, const Scene& base)> startsWithBase;
    /// Tells the reading of the base's ids.
    std::function<void(const Scene& base, Reading&)> inherit;
};

/// The map's keys, then those of the run; each is in the order in which it is read and saved.
std::vector<FileSection> mapSections();
std::vector<FileSection> scenerySections();
std::vector<FileSection> runSections();
FileSection unitTypesSection();
FileSection crowdsSection();
FileSection scriptSection();
const std::vector<FileSection>& allSections();

/// Empty if nothing is kept under that name.
const Json::Object& keptKeys(const Scene& scene, std::string_view owner);

/// Adds to the kept keys of an owner, in place of those of the same name from the base.
void keepKeys(Scene& scene, const std::string& owner, Json::Object keys);

/// The kept keys that the base does not supply.
Json::Object ownKeptKeys(const Scene& scene, const Scene& base, std::string_view owner);

/// An object whose keys are parts of the scene, such as "traffic".
Key<Scene> groupKey(const std::string& name, const Keys<Scene>& keys);

/// Records an id, and fails if it is empty or taken.
void declareId(const Cursor& item, const std::string& id, Reading::Named named);

/// An id that nothing has yet, such as "road_3".
std::string freshId(Reading& reading, Reading::Kind kind, std::size_t index);

template <class Item>
struct ListRules {
    std::string name;
    Keys<Item> keys;
    std::optional<Reading::Kind> kind;  ///< For items with ids.
    /// What no single key can check.
    std::function<void(const Cursor&, const Item&, const Scene&)> check;

    static constexpr bool kHasId = requires(Item item) { item.id; };

    std::string ownerOf(const Item& item, std::size_t index) const {
        if constexpr (kHasId) {
            return name + "/" + item.id;
        }
        return name + "/" + std::to_string(index);
    }

    void readItem(const Cursor& at, std::vector<Item>& items, Scene& scene) const {
        Item item;
        Json::Object kept = readObject(at, keys, item);
        if constexpr (kHasId) {
            if (!at.find("id")) {
                item.id = freshId(at.reading(), *kind, items.size());
            }
            declareId(at, item.id, {*kind, items.size()});
        }
        if (check) {
            check(at, item, scene);
        }
        if (!kept.empty()) {
            keepKeys(scene, ownerOf(item, items.size()), std::move(kept));
        }
        items.push_back(std::move(item));
    }

    Json::Array writeItems(const std::vector<Item>& items, std::size_t first, const Scene& scene) const {
        const Item defaults;
        Json::Array written;
        for (std::size_t i = first; i < items.size(); ++i) {
            Json::Object members = writeObject(keys, items[i], defaults);
            appendKept(members, keptKeys(scene, ownerOf(items[i], i)));
            written.emplace_back(std::move(members));
        }
        return written;
    }
};

template <class Item, class Part>
FileSection listSection(Part part, const ListRules<Item>& rules) {
    FileSection section(Key<Scene>{
        rules.name,
        [=](const Cursor& at, Scene& scene) {
            for (std::size_t i = 0; i < at.itemCount(); ++i) {
                rules.readItem(at.item(i), part(scene), scene);
            }
        },
        [=](const Scene& scene, const Scene& base) {
            Json::Array own = rules.writeItems(part(scene), part(base).size(), scene);
            return own.empty() ? std::nullopt : std::optional<Json>(std::move(own));
        },
    });
    section.key.schema = listSchema(objectSchema(rules.keys));
    section.size = [=](const Scene& scene) { return part(scene).size(); };
    section.startsWithBase = [=](const Scene& scene, const Scene& base) {
        return std::ranges::mismatch(part(base), part(scene)).in1 == part(base).end();
    };
    if constexpr (ListRules<Item>::kHasId) {
        section.inherit = [part, kind = *rules.kind](const Scene& base, Reading& reading) {
            std::size_t index = 0;
            for (const Item& item : part(base)) {
                reading.namesOf(kind)[item.id] = {kind, index++};
            }
        };
    }
    return section;
}

}  // namespace backlot
