#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLayout;
class QPushButton;

namespace backlot::ui {

class HandlingEditor;
class ReportView;

/// The selected vehicle's physics seam and tier, or else the run's tiers; and the controls that change them.
class SeamPanel : public QWidget {
public:
    explicit SeamPanel(Session& session);

    /// It rests while it is closed or behind another tab, where Qt still counts it as visible.
    void setInFront(bool inFront);

private:
    QWidget* makeControls();
    QLayout* makeFaultRow();
    /// Gives it to the selected vehicle.
    void order(Command command);
    void refresh();

    Session& session_;
    bool inFront_ = false;
    QLabel* name_;
    QPushButton* pin_;
    ReportView* report_;
    QComboBox* adapter_;
    QPushButton* clear_;
    QWidget* vehicleControls_;
    HandlingEditor* handling_;
};

}  // namespace backlot::ui
