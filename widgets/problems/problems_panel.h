#pragma once

#include "widgets/editing/editing.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace backlot::ui {

/// The validators' findings, kept current as the scene is edited, and then the warnings from opening the
/// file.
class ProblemsPanel : public QWidget {
public:
    ProblemsPanel(Session& session, Editing& editing);

    Notifier<const edit::Problem&> chosen;
    Notifier<std::size_t> countChanged;

private:
    void refresh();
    void showFix();
    /// Null unless the current row is a validator's.
    const edit::Problem* current() const;

    Session& session_;
    Editing& editing_;
    QListWidget* list_;
    QLabel* empty_;
    QLabel* summary_;
    QPushButton* fix_;
};

}  // namespace backlot::ui
