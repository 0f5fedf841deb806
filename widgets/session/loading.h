#pragma once

#include "core/editing/scene_store.h"
#include "core/replay/player.h"
#include "widgets/geometry/mesh.h"

#include <filesystem>

namespace backlot {
struct LevelMemo;
}

namespace backlot::ui {

inline constexpr int kMostAddedTraffic = 100'000;
inline constexpr int kMostAddedUnits = 1'000'000;

struct OpenRequest {
    std::filesystem::path file;  ///< Empty for a new scene.
    /// In place of the file's ambient vehicles. A bare map gets some by default, by the length of its lanes.
    std::optional<int> traffic;
    int crowd = 0;                       ///< Units to add round the focus.
    std::filesystem::path recovery;      ///< An autosave to read in the file's place.
    std::shared_ptr<const Scene> scene;  ///< With no file: what to open in place of a new scene.
};

/// What stays the same throughout a run.
struct Document {
    OpenRequest request;
    std::shared_ptr<const Scene> scene;  ///< As the editor has it: without what the request adds.
    edit::SceneStore store;              ///< The file as it was when it was opened.
    std::shared_ptr<LevelMemo> memo;     ///< Handed on from one edit's run to the next.
    bool rebuilt = false;                ///< The run is of an edit, not of a file that was just opened.
    std::shared_ptr<const Mesh> mesh;
    std::vector<Error> warnings;
};

struct Loaded {
    Document document;
    Player player;
};

/// Does all the slow work of opening a file. Any thread may call it. Errors always name the file.
Result<Loaded> load(OpenRequest request, Progress& progress);

/// Builds the run of an edited scene, gives it the commands of the last, and brings it to a frame.
Result<Loaded> rebuild(Document document, std::vector<Command> commands, Frame frame, Progress& progress);

}  // namespace backlot::ui
