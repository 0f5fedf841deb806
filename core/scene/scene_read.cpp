#include "core/scene/files.h"
#include "core/scene/keys/references.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

namespace backlot {
namespace {

namespace fs = std::filesystem;

void checkFormat(const Cursor& root) {
    const std::optional<Cursor> format = root.find("format");
    if (!format) {
        root.fail(fmt::format(R"(not a scene: it lacks "format": "{}")", kSceneFormat));
    }
    if (format->json() != Json(kSceneFormat)) {
        format->failExpecting(inQuotes(kSceneFormat));
    }
    const Cursor version = root.require("version");
    if (const auto number = version.whole(1, std::numeric_limits<int>::max()); number > kSceneVersion) {
        version.fail(fmt::format("version {} needs a newer Backlot; this one reads version {}", number,
                                 kSceneVersion));
    }
}

void inherit(const Scene& base, Reading& reading) {
    for (const FileSection& section : allSections()) {
        if (section.inherit) {
            section.inherit(base, reading);
        }
    }
    for (const Node& node : base.setup.map.nodes) {
        reading.extent.add(Vec2(node.at));
    }
}

/// Reads a scene and the chain of its bases.
class Loader {
public:
    explicit Loader(const ImportFunction& import) : import_(import) {}

    Result<Scene> load(const fs::path& file) {
        return readWholeFile(file, kMaxSceneBytes).and_then([&](const std::string& text) {
            return read(text, file);
        });
    }

    Result<Scene> read(std::string_view bytes, const fs::path& file) {
        const auto named = [&](Error error) {
            error.file = error.file.empty() ? file.string() : error.file;
            return error;
        };
        const Result<Json> json = parseJson(decodeText(bytes));
        if (!json) {
            return failure(named(json.error()));
        }
        chain_.push_back(file);
        try {
            Reading reading;
            Scene scene = readRoot(Cursor(*json, reading), file);
            std::ranges::transform(reading.warnings(), std::back_inserter(scene.warnings), named);
            return scene;
        } catch (const BadValue& bad) {
            return failure(named(bad.error));
        }
    }

private:
    Scene readRoot(const Cursor& root, const fs::path& file) {
        checkFormat(root);
        Scene scene = sceneOf({});
        if (const std::optional<Cursor> path = root.find("base")) {
            const auto base = std::make_shared<const Scene>(readBase(*path, file));
            inherit(*base, root.reading());
            scene = *base;
            scene.base = base;
            scene.basePath = path->text();
        }
        scene.file = file;

        Keys<Scene> keys;
        for (const char* name : {"format", "version", "base"}) {
            keys.push_back({name, [](const Cursor&, Scene&) {}});  // Read above.
        }
        // Text editors find the schema through this key.
        keys.push_back({.name = "$schema"});
        std::ranges::transform(allSections(), std::back_inserter(keys), &FileSection::key);
        keepKeys(scene, "", readObject(root, keys, scene));
        checkLateReferences(root);
        return scene;
    }

    Scene readBase(const Cursor& at, const fs::path& from) {
        std::u8string spelt(at.text().begin(), at.text().end());
        std::ranges::replace(spelt, u8'\\', u8'/');
        const fs::path file = from.parent_path() / spelt;
        if (const Result<> readable = checkReadable(file); !readable) {
            at.fail(readable.error().text());
        }
        std::error_code ignored;
        if (std::ranges::any_of(chain_,
                                [&](const fs::path& one) { return fs::equivalent(one, file, ignored); })) {
            at.fail(fmt::format("the bases form a cycle: {} builds on this scene", inQuotes(at.text())));
        }
        if (chain_.size() > kMaxBaseDepth) {
            at.fail(fmt::format("a scene builds on at most {} bases in a row", kMaxBaseDepth));
        }
        if (!isSceneFile(file) && !import_) {
            at.fail(inQuotes(at.text()) + " is not a scene, and this program imports no maps");
        }
        Result<Scene> base = isSceneFile(file) ? load(file) : import_(file);
        if (!base) {
            throw BadValue{base.error()};
        }
        base->file = file;
        return std::move(*base);
    }

    const ImportFunction& import_;
    std::vector<fs::path> chain_;
};

}  // namespace

bool isSceneFile(const fs::path& file) {
    return hasEnding(file, ".json");
}

Result<Scene> readScene(std::string_view text, const fs::path& file, const ImportFunction& import) {
    return Loader(import).read(text, file);
}

Result<Scene> loadScene(const fs::path& file, const ImportFunction& import) {
    return Loader(import).load(file);
}

}  // namespace backlot
