#include "core/replay/recording/header.h"

#include "core/replay/as_scene.h"
#include "core/replay/recording/layout.h"
#include "core/replay/recording/mesh_bytes.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "core/world/task_list.h"

#include <fmt/core.h>

#include <set>

namespace backlot {

bool isRecordingFile(const std::filesystem::path& file) {
    return hasEnding(file, kRecordingExtension);
}

namespace recording {
namespace {

constexpr std::int64_t kApplicationId = 0x424C5243;  // "BLRC"

// The small tables come first, so that a file that is cut short keeps them.
constexpr const char* kTables = R"(
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE bookmarks (frame INTEGER, note TEXT, entity TEXT);
    CREATE TABLE parts (name TEXT, data BLOB);
    CREATE TABLE slices (last INTEGER PRIMARY KEY, first INTEGER, has_keyframe INTEGER, hashes BLOB,
                         commands BLOB, events BLOB, actors BLOB, units BLOB, keyframe BLOB);
    CREATE TABLE game_steps (last INTEGER PRIMARY KEY, steps BLOB);)";

std::shared_ptr<const MeshGeometry> storedMesh(std::span<const std::byte> bytes,
                                               const std::filesystem::path& source) {
    std::optional<MeshGeometry> mesh = takeMesh(bytes);
    if (!mesh) {
        return nullptr;
    }
    mesh->source = std::filesystem::absolute(source).lexically_normal();
    return std::make_shared<const MeshGeometry>(std::move(*mesh));
}

Result<> putFact(Database& file, std::string_view name, const std::string& value) {
    return file.query("INSERT OR REPLACE INTO facts VALUES (?, ?)", {name, value});
}

std::optional<Viewpoint::Camera> cameraOf(std::string_view text) {
    const Json json = parseJson(text).value_or(Json());
    std::vector<double> numbers;
    for (const Json& item : json.as<Json::Array>() ? *json.as<Json::Array>() : Json::Array()) {
        const auto* whole = item.as<std::int64_t>();
        numbers.push_back(item.as<double>() ? *item.as<double>() : static_cast<double>(whole ? *whole : 0));
    }
    if (numbers.size() != 7 || numbers[3] <= 0) {
        return std::nullopt;
    }
    return Viewpoint::Camera{
        {numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5], numbers[6] != 0};
}

Result<> checkVersion(const Database& database, const std::filesystem::path& file) {
    std::array<std::int64_t, 2> found{};
    const auto read = [&](const char* sql, std::int64_t& number) {
        return database.query(sql, {}, [&](const Database::Row& row) {
            number = row.whole(0);
            return false;
        });
    };
    if (!read("PRAGMA application_id", found[0]) || !read("PRAGMA user_version", found[1]) ||
        found[0] != kApplicationId) {
        return failure(Error{file.string(), "header", "it is no Backlot recording, or its start is damaged"});
    }
    if (found[1] > kRecordingVersion) {
        return failure(Error{file.string(), "header",
                             fmt::format("version {} needs a newer Backlot; this one reads version {}",
                                         found[1], kRecordingVersion)});
    }
    return {};
}

void readFacts(const Database& database, Header& header) {
    const Result<> facts = database.query(
        "SELECT name, value, CAST(value AS INTEGER) FROM facts", {}, [&](const Database::Row& row) {
            const std::string_view name = row.text(0);
            if (name == "layout_hash" || name == "start_hash") {
                (name == "layout_hash" ? header.layoutHash : header.startHash) = row.text(1);
            } else if (name == "frame") {
                header.view.frame = static_cast<Frame>(row.whole(2));
            } else if (name == "selected") {
                header.view.selected = row.text(1);
            } else if (name == "camera") {
                header.view.camera = cameraOf(row.text(1));
            }
            return true;
        });
    const Result<> bookmarks =
        database.query("SELECT frame, note, entity FROM bookmarks", {}, [&](const Database::Row& row) {
            header.view.bookmarks.push_back(
                {static_cast<Frame>(row.whole(0)), std::string(row.text(1)), std::string(row.text(2))});
            return true;
        });
    if (!facts || !bookmarks) {
        header.scene.warnings.push_back(
            {header.scene.file.string(), facts ? "bookmarks" : "facts", "some of them are damaged"});
    }
}

}  // namespace

Hash layoutHashOf(const Assets& assets) {
    std::string text = jsonLine(vocabularyOf(assets));
    const std::function<void(const Field&)> add = [&](const Field& field) {
        text += fmt::format("{}:{}:{}*{},", field.name, static_cast<int>(field.type), field.elementSize,
                            field.count);
        for (const std::string& key : field.enumKeys ? field.enumKeys() : std::vector<std::string>()) {
            text += key;
        }
        std::ranges::for_each(field.record ? field.record->fields : std::span<const Field>(), add);
    };
    World world;
    for (const Tables tables = world.tables(); const Table& table : tables.all()) {
        add(table.row);
    }
    for (const TaskType* task : allTasks()) {
        std::ranges::for_each(task->record->fields, add);
    }
    for (const Lane& lane : assets.map.lanes) {
        text += fmt::format("{},{},{};", lane.length, lane.firstNext, lane.nextCount);
    }
    return hashBytes(bytesOf(text));
}

Result<> writeHeader(Database& file, const Assets& assets, std::span<const Expectation> expectations,
                     Hash start) {
    Scene scene = sceneOf(assets);
    scene.expectations.assign(expectations.begin(), expectations.end());
    Result<> written =
        file.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; BEGIN; {}",
                                 kApplicationId, kRecordingVersion, kTables)
                         .c_str());
    const auto putPart = [&](const std::string& name, std::span<const std::byte> bytes) {
        written = written.and_then([&] {
            return file.query("INSERT INTO parts VALUES (?, ?)", {name, packed(bytes)});
        });
    };
    putPart("scene", bytesOf(sceneText(scene)));
    putPart("vocabulary", bytesOf(jsonLine(vocabularyOf(assets))));
    putPart("layout", bytesOf(jsonLine(layoutOfWorld())));
    std::set<std::string_view> stored;
    for (const PlacedMesh& mesh : scene.setup.map.meshes) {
        if (mesh.geometry && stored.insert(mesh.file).second) {
            putPart("mesh " + mesh.file, bytesOfMesh(*mesh.geometry));
        }
    }
    return written.and_then([&] { return putFact(file, "layout_hash", hashText(layoutHashOf(assets))); })
        .and_then([&] { return putFact(file, "start_hash", hashText(start)); })
        .and_then([&] { return file.execute("COMMIT"); });
}

Result<> writeViewpoint(Database& file, const Viewpoint& view) {
    Json::Array camera;
    if (const auto& own = view.camera) {
        camera = {own->target.x, own->target.y, own->target.z,           own->distance,
                  own->heading,  own->pitch,    own->perspective ? 1 : 0};
    }
    Result<> written = file.execute("BEGIN; DELETE FROM bookmarks")
                           .and_then([&] { return putFact(file, "frame", std::to_string(view.frame)); })
                           .and_then([&] { return putFact(file, "selected", view.selected); })
                           .and_then([&] { return putFact(file, "camera", jsonLine(camera)); });
    for (const Bookmark& mark : view.bookmarks) {
        written = written.and_then([&] {
            return file.query("INSERT INTO bookmarks VALUES (?, ?, ?)", {mark.frame, mark.note, mark.entity});
        });
    }
    return written.and_then([&] { return file.execute("COMMIT"); });
}

Result<Header> readHeader(const Database& database, const std::filesystem::path& file) {
    if (const Result<> known = checkVersion(database, file); !known) {
        return failure(known.error());
    }
    std::map<std::string, Bytes, std::less<>> parts;
    const Result<> read = database.query("SELECT name, data FROM parts", {}, [&](const Database::Row& row) {
        std::optional<Bytes> bytes = unpacked(row.bytes(1));
        parts[std::string(row.text(0))] = std::move(bytes).value_or(Bytes());
        return true;
    });
    const auto damaged = [&](const std::string& part) {
        return failure(
            Error{file.string(), part, "it is damaged or cut short, and nothing can be shown without it"});
    };
    if (!read || parts["scene"].empty() ||
        std::ranges::any_of(parts, [](const auto& part) { return part.second.empty(); })) {
        return damaged("its scene");
    }
    Result<Scene> scene = readScene(textOf(parts["scene"]), file);
    if (!scene) {
        return failure(scene.error());
    }
    std::map<std::string, std::shared_ptr<const MeshGeometry>> meshes;
    for (PlacedMesh& mesh : scene->setup.map.meshes) {
        // One that could not be read when it was recorded has no part.
        if (const auto part = parts.find("mesh " + mesh.file); part != parts.end()) {
            mesh.geometry = meshes[mesh.file] =
                meshes[mesh.file] ? meshes[mesh.file]
                                  : storedMesh(part->second, file.parent_path() / mesh.file);
        }
    }
    Result<Json> vocabulary = parseJson(textOf(parts["vocabulary"]));
    Result<Json> layout = parseJson(textOf(parts["layout"]));
    if (!vocabulary || !layout) {
        return damaged("its vocabulary");
    }
    Header header{std::move(*scene), std::move(*vocabulary), std::move(*layout)};
    readFacts(database, header);
    return header;
}

}  // namespace recording
}  // namespace backlot
