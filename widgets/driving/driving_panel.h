#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QLabel;

namespace backlot::ui {

class ReportView;
class TaskDiagram;

/// The selected vehicle's task tree, state diagram and speed chain.
class DrivingPanel : public QWidget {
public:
    explicit DrivingPanel(Session& session);

    /// It rests while it is closed or behind another tab, where Qt still counts it as visible.
    void setInFront(bool inFront);

private:
    void refresh();

    Session& session_;
    bool inFront_ = false;
    QLabel* name_;
    TaskDiagram* diagram_;
    ReportView* report_;
};

}  // namespace backlot::ui
