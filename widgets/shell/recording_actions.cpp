// The part of the action table that records, exports and explores.

#include "core/replay/as_scene.h"
#include "core/replay/recording/recording.h"
#include "core/replay/timeline/timeline_export.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "widgets/debugger/explore_panel.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/session/workbench.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>

namespace backlot::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecordings = "Recordings (*.blrec)";

Result<std::string> saved(const Result<>& written, const fs::path& file) {
    return written.map([&] { return "Saved " + file.string() + "."; });
}

}  // namespace

fs::path MainWindow::besideFile(std::string_view ending) const {
    const std::string name = saving_.file().filename().string();
    return saving_.file().parent_path() /
           ((name.empty() ? "untitled" : name.substr(0, name.find('.'))) + std::string(ending));
}

Viewpoint MainWindow::viewpoint() const {
    const Camera& camera = viewport_->camera();
    return {
        session_.moment().frame(), session_.selected() ? session_.assets().nameOf(session_.selected()) : "",
        Viewpoint::Camera{camera.target, camera.distance, camera.heading, camera.pitch, camera.perspective},
        debugging_.bookmarks()};
}

void MainWindow::restoreViewpoint(const Viewpoint& view) {
    session_.select(session_.assets().idOf(view.selected).value_or(EntityId()));
    if (const auto& camera = view.camera) {
        viewport_->setCamera(
            {camera->target, camera->distance, camera->heading, camera->pitch, camera->perspective});
    }
    if (session_.selected()) {
        showPanel("Why");
    }
    if (!view.bookmarks.empty()) {
        showPanel("Branches");
    }
    timeline_->fit();
}

void MainWindow::exportSpan(Frame first, Frame last) {
    askWhereToSave(*this, "Save the Recording", besideFile(kRecordingExtension), kRecordings,
                   [this, first, last, run = Run(session_.moment()), view = viewpoint(),
                    scene = session_.document().scene](const fs::path& file) {
                       say("Saving " + qt(file.filename().string()) + "…");
                       debugging_.doInBackground([=](Progress& progress) {
                           return saved(saveSpan(run, first, last, scene->expectations, view, file, progress),
                                        file);
                       });
                   });
}

void MainWindow::saveAsTest() {
    const auto scene = std::make_shared<Scene>(sceneOfRun(session_.moment(), *session_.document().scene));
    const double seconds = std::ceil(secondsOf(std::max(session_.moment().furthest, kFramesPerSecond)));
    const auto accept = [this, scene, seconds](const std::string& condition) {
        Scene test = *scene;
        return (condition.empty() ? Result<>() : addExpectation(test, {condition, seconds})).map([&] {
            askWhereToSave(*this, "Save the Test", besideFile("-test.scene.json"), "Scenes (*.scene.json)",
                           [this, test, seconds](const fs::path& file) {
                               const Result<> written = saveScene(test, file);
                               say(written ? QString("Saved. To judge it:  backlot-cli run %1 --seconds %2")
                                                 .arg(qt(file.string()))
                                                 .arg(std::max(seconds, usualSeconds(test)))
                                           : qt(written.error().text()));
                           });
        });
    };
    askForText(*this,
               {"Save as Test",
                QString("By %1 s, expect").arg(seconds),
                {},
                "Such as:  ann.seat == 1 and car.speed < 1\nThe run's orders join the script, and a broken "
                "invariant fails it too.",
                "Save…"},
               accept);
}

void MainWindow::addRecordingActions() {
    const auto isExact = [this] { return session_.isOpen() && !session_.moment().posesOnly; };
    const auto isRecording = [this] { return session_.isOpen() && !session_.moment().recordingTo.empty(); };
    const auto record = [this, isRecording] {
        if (isRecording()) {
            session_.request([view = viewpoint()](Workbench& bench) { bench.stopRecording(view); });
            return;
        }
        actions_.refresh();
        askWhereToSave(*this, "Record the Run", besideFile(kRecordingExtension), kRecordings,
                       [this](const fs::path& file) {
                           session_.requestLong([file, view = viewpoint(), scene = session_.document().scene](
                                                    Workbench& bench, Progress& progress) {
                               bench.startRecording(file, scene->expectations, view, progress);
                           });
                       });
    };
    const auto exportTen = [this] {
        constexpr Frame kLength = 10 * kFramesPerSecond;
        const Frame first = std::max(session_.moment().frame() - kLength / 2, session_.moment().first);
        exportSpan(first, first + kLength);
    };
    const auto verifyRecording = [this] {
        say("Running the recording afresh…");
        debugging_.doInBackground([run = Run(session_.moment())](Progress& progress) {
            return verify(run, {.threads = 1}, progress)
                .map([](const std::optional<RunDifference>& difference) {
                    return difference ? "This build first differs at " + difference->text()
                                      : "This build repeats every frame of the recording.";
                });
        });
    };
    actions_.addGroup({
        {"record", "&Debug", "Record as It Runs…", "", nullptr, record, isExact, isRecording},
        {"save_recording", "&Debug", "Save the Run as a Recording…", "", nullptr,
         [this] { exportSpan(session_.moment().first, session_.moment().furthest); }, isExact},
        {"export_span", "&Debug", "Export Ten Seconds Round This Frame…", "Ctrl+Shift+E", nullptr, exportTen,
         isExact},
        {"verify", "&Debug", "Verify the Recording", "", nullptr, verifyRecording,
         [this] { return session_.isOpen() && session_.moment().recording; }},
        {"compare_file", "&Debug", "Compare With a File…", "", nullptr,
         [this] {
             askForFile(*this, saving_.file().parent_path(), [this](const fs::path& file) {
                 debugging_.compareWithFile(file);
                 showPanel("Branches");
             });
         },
         [this] { return session_.isOpen(); }},
    });
}

void MainWindow::addExportActions() {
    const auto exportTracks = [this] {
        askWhereToSave(*this, "Export the Timeline", besideFile("-timeline.csv"),
                       "CSV (*.csv);;Chrome trace (*.json)", [this](const fs::path& file) {
                           std::vector<EntityId> entities{session_.selected(), session_.compared()};
                           entities.resize(entities[0] == entities[1] ? 1 : 2);
                           std::erase(entities, EntityId());
                           debugging_.doInBackground(
                               [run = Run(session_.moment()), entities, file](Progress& /*progress*/) {
                                   return saved(exportTimeline(run, entities, file), file);
                               });
                       });
    };
    const auto exportPlots = [this] {
        askWhereToSave(
            *this, "Export the Plots", besideFile("-plots.csv"), "CSV (*.csv)", [this](const fs::path& file) {
                debugging_.doInBackground([run = Run(session_.moment()), plots = debugging_.sharedPlots(),
                                           file](Progress& progress) {
                    return saved(Player::of(run).and_then([&](Player&& player) {
                        plots->fill(player, run.furthest, progress);
                        return replaceFile(file, plots->csv(run.first, run.furthest));
                    }),
                                 file);
                });
            });
    };
    const auto explore = [this] {
        showPanel("Explore");
        // The matrix has a row for each fault.
        resizeDocks({&dock("Explore")}, {std::max(dock("Explore").height(), height() * 9 / 20)},
                    Qt::Vertical);
        say("Each cell is a run of the scene, with the orders that were given. A click replays it.");
        explore_->start();
    };
    actions_.addGroup({
        {"export_timeline", "&Debug", "Export the Timeline…", "", nullptr, exportTracks,
         [this] { return session_.selected() || session_.compared(); }},
        {"export_plots", "&Debug", "Export the Plots…", "", nullptr, exportPlots,
         [this] { return !debugging_.plots().paths().empty(); }},
    });
    actions_.addGroup({
        {"save_test", "&Debug", "Save as Test…", "Ctrl+Shift+T", nullptr, [this] { saveAsTest(); },
         [this] { return session_.isOpen(); }},
        {"explore", "&Debug", "Explore for Failures", "Ctrl+Shift+X", nullptr, explore,
         [this] { return session_.isOpen() && !explore_->busy(); }},
    });
}

}  // namespace backlot::ui
