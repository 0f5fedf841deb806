#include "app/window/options.h"
#include "core/world/inspect.h"
#include "widgets/dialogs/known_files.h"
#include "widgets/shell/main_window.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QImageWriter>

#include <cstdio>

namespace backlot {
namespace {

constexpr int kBadInput = 2;

int refuse(const Error& error) {
    std::fprintf(stderr, "backlot: %s\n", error.text().c_str());
    return kBadInput;
}

/// Whether Qt has somewhere to put a window. Without that it would abort.
bool hasDisplay() {
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

/// Qt complains wherever there is no desktop session, and scripts expect stderr to hold only errors.
void logUnlessNoise(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("QStandardPaths:")) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(message));
    }
}

/// An entity that exists at the frame on show, or did before.
std::optional<EntityId> findEntity(const ui::Moment& moment, const std::string& name) {
    const std::optional<EntityId> entity = moment.assets->idOf(name);
    bool known =
        entity && (entity->kind() == EntityKind::Unit || poseOf(*moment.assets, *moment.world, *entity));
    for (std::size_t i = 0; entity && !known && i < moment.events.size(); ++i) {
        known = moment.events[i].who == *entity;
    }
    return known ? entity : std::nullopt;
}

/// Does what the command line asks, once its frame is on show.
Result<> present(ui::MainWindow& window, const WindowOptions& options) {
    ui::Session& session = window.session();
    if (!options.select.empty()) {
        const std::optional<EntityId> entity = findEntity(session.moment(), options.select);
        if (!entity) {
            return failure({options.request.file.string(), "--select",
                            "nothing is named \"" + options.select + "\" by frame " +
                                std::to_string(session.moment().frame())});
        }
        session.select(*entity);
        window.viewport().frameSelection();
    }
    if (options.view) {
        window.viewport().setCamera(*options.view);
    }
    return {};
}

int saveScreenshot(ui::MainWindow& window, const WindowOptions& options) {
    if (const Result<> presented = present(window, options); !presented) {
        return refuse(presented.error());
    }
    QApplication::processEvents();
    window.viewport().finishRendering();
    QImageWriter writer(options.screenshot, "png");
    if (!writer.write(window.grab().toImage())) {
        return refuse({options.screenshot.toStdString(), "",
                       "cannot be written: " + writer.errorString().toStdString()});
    }
    return 0;
}

int run(const WindowOptions& options) {
    const bool unattended = !options.screenshot.isEmpty();
    ui::MainWindow window(unattended ? ui::Attendance::Unattended : ui::Attendance::Attended, options.size);
    ui::Session& session = window.session();
    const auto arrive = [&] {
        if (unattended) {
            QApplication::exit(saveScreenshot(window, options));
        } else if (const Result<> presented = present(window, options); !presented) {
            window.say(QString::fromStdString(presented.error().place + ": " + presented.error().cause));
        }
        session.setPlaying(!unattended && !options.frame && !session.moment().recording);
        window.saving().offerLeftovers();
    };
    bool seeking = false;
    session.shown.listen([&] {
        if (session.settled() && std::exchange(seeking, false)) {
            QMetaObject::invokeMethod(&window, arrive, Qt::QueuedConnection);
        }
    });
    if (unattended) {
        session.failed.listen([](const Error& error) { QApplication::exit(refuse(error)); });
    }
    for (const ui::Overlay overlay : options.overlays) {
        window.viewport().setShows(overlay, true);
    }
    window.viewport().setColouring(options.colouring);
    if (options.light) {
        window.setTheme(ui::Theme::Light);
    }
    window.show();
    if (!options.panel.isEmpty()) {
        window.showPanel(options.panel);
    }
    window.open(options.request, [&] {
        session.seek(options.frame.value_or(session.moment().frame()));
        seeking = true;
    });
    return QApplication::exec();
}

}  // namespace
}  // namespace backlot

int main(int argc, char** argv) {
    using namespace backlot;
    QStringList arguments;
    std::for_each(argv, argv + argc,
                  [&](const char* argument) { arguments << QString::fromLocal8Bit(argument); });
    Result<WindowOptions> options = parseOptions(arguments);
    if (!options) {
        return refuse(options.error());
    }
    if (!options->answer.isEmpty()) {
        std::fputs(qUtf8Printable(options->answer), stdout);
        return 0;
    }
    if (!hasDisplay()) {
        return refuse({"", "", "there is no display; start it under xvfb-run, or use backlot-cli"});
    }
    qInstallMessageHandler(&logUnlessNoise);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("backlot");
    QApplication::setApplicationName("backlot");
    if (options->request.file.empty()) {
        options->request.file = ui::townSample();
    }
    return run(*options);
}
