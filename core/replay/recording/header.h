#pragma once

#include "core/base/hash.h"
#include "core/replay/recording/database.h"
#include "core/scene/scene.h"
#include "core/world/assets.h"

// What a recording holds before its first frame. docs/recordings.md describes the file.

namespace backlot {

inline constexpr std::string_view kRecordingExtension = ".blrec";
inline constexpr int kRecordingVersion = 1;

bool isRecordingFile(const std::filesystem::path& file);

struct Bookmark {
    Frame frame = 0;
    std::string note;
    std::string entity;  ///< That was selected, if any.

    bool operator==(const Bookmark&) const = default;
};

/// What the window showed, and shows again when it opens the file.
struct Viewpoint {
    struct Camera {
        Vec3 target{0};
        double distance = 0;
        double heading = 0;
        double pitch = 0;
        bool perspective = false;
    };

    Frame frame = 0;
    std::string selected;
    std::optional<Camera> camera;
    std::vector<Bookmark> bookmarks;  ///< In frame order.
};

namespace recording {

/// Builds that agree in this can load each other's worlds: it covers the layout of records, the numbering of
/// reasons, tasks and states, and the compiled lanes.
Hash layoutHashOf(const Assets& assets);

/// Makes the tables, and stores the scene with its meshes. `start` is the hash of frame 0.
Result<> writeHeader(Database& file, const Assets& assets, std::span<const Expectation> expectations,
                     Hash start);
Result<> writeViewpoint(Database& file, const Viewpoint& view);

struct Header {
    Scene scene;
    Json vocabulary;
    Json layout;
    std::string layoutHash;
    std::string startHash;
    Viewpoint view;  ///< As much of it as is intact.
};

Result<Header> readHeader(const Database& database, const std::filesystem::path& file);

}  // namespace recording
}  // namespace backlot
