#pragma once

#include "widgets/session/notifier.h"

#include <QWidget>

class QLabel;

namespace backlot::ui {

class Editing;
class Session;
class TermRow;
class Viewport;

/// The crowds at a glance, how they are drawn, and the tuning of each term.
class CrowdPanel : public QWidget {
public:
    /// Each of `overlays` gets a button.
    CrowdPanel(Session& session, const Editing& editing, Viewport& viewport,
               std::initializer_list<QAction*> overlays);

    Notifier<const QString&> said;

private:
    QLayout* makeViewRow(std::initializer_list<QAction*> overlays);
    QWidget* makeTerms();
    void refresh();

    Session& session_;
    const Editing& editing_;
    Viewport& viewport_;
    QLabel* effect_;
    std::vector<TermRow*> terms_;
};

}  // namespace backlot::ui
