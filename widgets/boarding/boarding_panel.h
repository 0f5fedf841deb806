#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace backlot::ui {

class ReportView;
class SeatDiagram;

/// The selected ped's way through the boarding pipeline, or the selected vehicle's seats and doors.
class BoardingPanel : public QWidget {
public:
    explicit BoardingPanel(Session& session);

    /// It rests while it is closed or behind another tab, where Qt still counts it as visible.
    void setInFront(bool inFront);

private:
    QWidget* makeControls();
    void refresh();

    Session& session_;
    bool inFront_ = false;
    QLabel* name_;
    QPushButton* lastEnded_;
    SeatDiagram* diagram_;
    ReportView* report_;
    QPushButton* breakOnRejected_;
    QPushButton* breakOnAborted_;
    QPushButton* boundary_;
};

}  // namespace backlot::ui
