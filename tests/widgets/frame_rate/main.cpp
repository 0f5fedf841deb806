// Plays a file in the real window at 1600 × 1000, and counts the frames that reach the screen.
//
//     xvfb-run -a -s "-screen 0 1600x1000x24" window_frame_rate [FILE]

#include "widgets/dialogs/known_files.h"
#include "widgets/shell/main_window.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QElapsedTimer>
#include <fmt/core.h>

#include <ctime>

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

void runFor(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Each view starts from frame 0 of a fresh run, so that the simulation is computed as it plays.
bool measure(MainWindow& window, const std::filesystem::path& file, const char* name,
             const std::function<void()>& setUpView) {
    Session& session = window.session();
    window.open({file}, [] {});
    while (session.loading()) {
        runFor(20ms);
    }
    if (!session.isOpen()) {
        return false;
    }
    window.viewport().setPerspective(false);
    const std::vector<Vehicle>& vehicles = session.moment().world->vehicles;
    session.select(vehicles.empty() ? EntityId() : vehicles.front().id);
    setUpView();
    session.setPlaying(true);
    runFor(3s);

    const Frame frameBefore = session.moment().frame();
    const std::uint64_t paintedBefore = window.viewport().framesPainted();
    const std::clock_t cpuBefore = std::clock();
    QElapsedTimer timer;
    timer.start();
    runFor(10s);
    const double seconds = static_cast<double>(timer.elapsed()) / 1000;
    fmt::print("{:<22} {:>8.1f} {:>10.1f} {:>11.2f}\n", name,
               static_cast<double>(window.viewport().framesPainted() - paintedBefore) / seconds,
               (session.moment().frame() - frameBefore) / seconds,
               static_cast<double>(std::clock() - cpuBefore) / CLOCKS_PER_SEC / seconds);
    session.setPlaying(false);
    return true;
}

}  // namespace
}  // namespace backlot::ui

int main(int argc, char** argv) {
    using namespace backlot;
    const QApplication application(argc, argv);
    const std::filesystem::path file = argc > 1 ? argv[1] : ui::townSample();
    ui::MainWindow window(ui::Attendance::Unattended);
    window.session().failed.listen([](const Error& error) { fmt::print(stderr, "{}\n", error.text()); });
    window.show();
    ui::Viewport& viewport = window.viewport();
    const std::pair<const char*, std::function<void()>> views[] = {
        {"As it opens", [] {}},
        {"Whole map", [&] { viewport.frameMap(); }},
        {"Perspective", [&] { viewport.setPerspective(true); }},
        {"Following a vehicle",
         [&] {
             viewport.frameSelection();
             viewport.setFollowing(true);
         }},
        {"All overlays and Seam", [&] {
             window.showPanel("Seam");
             for (std::size_t overlay = 0; overlay < keysOf<ui::Overlay>().size(); ++overlay) {
                 viewport.setShows(static_cast<ui::Overlay>(overlay), true);
             }
         }}};
    fmt::print("{:<22} {:>8} {:>10} {:>11}\n", "View", "Drawn/s", "Stepped/s", "Cores used");
    for (const auto& [name, setUpView] : views) {
        if (!ui::measure(window, file, name, setUpView)) {
            return 2;
        }
    }
}
