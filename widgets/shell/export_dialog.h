#pragma once

#include "core/world/assets.h"

class QWidget;

namespace backlot::ui {

/// Asks for a format, an engine and a file, and then shows the export's progress and what it left out. `stem`
/// is the file to suggest, with no ending.
void showExportDialog(QWidget& window, std::shared_ptr<const Assets> assets,
                      const std::filesystem::path& stem);

}  // namespace backlot::ui
