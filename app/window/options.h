#pragma once

#include "widgets/geometry/camera.h"
#include "widgets/session/loading.h"
#include "widgets/viewport/overlay.h"

#include <QSize>
#include <QStringList>

namespace backlot {

/// The command line of the window.
struct WindowOptions {
    ui::OpenRequest request;  ///< Without a file, the town sample.
    std::optional<Frame> frame;
    std::string select;
    std::optional<ui::Camera> view;
    std::vector<ui::Overlay> overlays;
    ui::UnitColouring colouring = ui::UnitColouring::Crowd;
    QString panel;  ///< One to bring forward.
    bool light = false;
    std::optional<QSize> size;
    QString screenshot;
    QString answer;  ///< The help or the version, if one was asked for.
};

Result<WindowOptions> parseOptions(const QStringList& arguments);

}  // namespace backlot
