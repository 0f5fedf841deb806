#include "core/editing/commands.h"
#include "core/editing/scene_store.h"
#include "core/formats/mesh/mesh_import.h"
#include "core/formats/open.h"
#include "core/scene/scene_file.h"
#include "tests/editing/desk.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace backlot::edit {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Store : public Desk {
protected:
    SceneStore openFileWith(const std::string& text) {
        file = dir.write("map.scene.json", text);
        SceneStore store(file);
        editor.open(std::make_shared<const Scene>(test::sceneIn(file)));
        return store;
    }

    test::TempDir dir;
    fs::path file;
};

TEST_F(Store, AnUneditedFileIsNotRewrittenEvenAfterAnEditIsUndone) {
    const std::string untidy = "// mine\n{ \"version\": 1,   \"format\": \"backlot-scene\" }";
    SceneStore store = openFileWith(untidy);
    EXPECT_TRUE(store.hasComments());
    draw(ToolKind::Road, {{0, 0}, {50, 0}});
    editor.undo();
    EXPECT_EQ(store.save(editor.document(), file), false);
    EXPECT_EQ(test::contentsOf(file), untidy);

    editor.redo();
    EXPECT_EQ(store.save(editor.document(), file), true);
    EXPECT_FALSE(store.hasComments());
    editor.undo();
    draw(ToolKind::Road, {{0, 0}, {70, 0}});
    EXPECT_TRUE(editor.document().modified());
}

TEST_F(Store, SlashesInTextsAreNoComments) {
    EXPECT_FALSE(openFileWith(test::sceneWith(R"("credit": "a \" https://b/* c \\")")).hasComments());
}

TEST_F(Store, AFailedSaveSaysWhyAndLosesNothing) {
    const std::string old = test::sceneWith("");
    SceneStore store = openFileWith(old);
    draw(ToolKind::Road, {{0, 0}, {50, 0}});
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_THAT(store.save(editor.document(), file).error().text(), HasSubstr("read-only"));
    EXPECT_THAT(store.save(editor.document(), dir / "map.osm").error().text(), HasSubstr(".scene.json"));
    EXPECT_EQ(test::contentsOf(file), old);
    EXPECT_TRUE(editor.document().modified());
    EXPECT_EQ(store.file(), file);
}

TEST_F(Store, AnotherProgramsChangeIsNoticedAndAMereTouchIsNot) {
    SceneStore store = openFileWith(test::sceneWith(R"("seed": 2)"));
    fs::last_write_time(file, fs::last_write_time(file) + std::chrono::hours(1));
    EXPECT_FALSE(store.changedOnDisk());
    dir.write("map.scene.json", test::sceneWith(R"("seed": 33)"));
    EXPECT_TRUE(store.changedOnDisk());
    store.acknowledge();
    EXPECT_FALSE(store.changedOnDisk());
}

TEST_F(Store, AMeshIsFoundFromWhereverTheSceneIsSavedAndAReimportKeepsItsPlace) {
    const fs::path obj = dir.write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n");
    Progress progress;
    std::vector<Error> warnings;
    addMesh(editor, {.id = "rock",
                     .file = obj.string(),
                     .at = {5, 5, 0},
                     .geometry = *readMesh(obj, progress, warnings)});
    fs::create_directory(dir / "maps");
    SceneStore store;
    ASSERT_TRUE(store.save(editor.document(), dir / "maps/a.scene.json"));
    EXPECT_THAT(test::contentsOf(store.file()), HasSubstr(R"("file": "../rock.obj")"));
    const Result<Scene> again = openFile(store.file(), {}, progress);
    ASSERT_TRUE(again);
    EXPECT_EQ(sceneTextFor(*again, store.file()), test::contentsOf(store.file()));

    dir.write("rock.obj", "v 0 0 0\nv 7 0 0\nv 0 0 -1\nf 1 2 3\n");
    replaceGeometry(editor,
                    {{.id = "rock", .file = obj.string(), .geometry = *readMesh(obj, progress, warnings)}});
    EXPECT_EQ(compiled().meshes.bounds(), (Bounds{{5, 5}, {12, 6}}));
}

}  // namespace
}  // namespace backlot::edit
