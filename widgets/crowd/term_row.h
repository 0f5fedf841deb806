#pragma once

#include "widgets/crowd/dragged_order.h"

class QGridLayout;
class QLineEdit;
class QSlider;
class QToolButton;

namespace backlot::ui {

/// One term of the crowd's tuning: its name, a slider, its value, and a way back.
class TermRow : public QObject {
public:
    /// Adds itself to the foot of the grid.
    TermRow(Session& session, const CrowdTerm& term, QGridLayout& grid);

    /// Shows the value at the frame on show, unless the user is changing it.
    void refresh();

    Notifier<const QString&> refused;
    Notifier<> entered;  ///< A value was typed.

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Command orderFor(double value) const;
    double slidValue() const;
    /// The scene's value, or if it has that already, the default.
    float resetValue() const;
    void finishSliding();
    void takeTyped();

    Session& session_;
    const CrowdTerm& term_;
    double notch_;  ///< What one step of the slider is worth.
    DraggedOrder order_{session_};
    QSlider* slider_;
    QLineEdit* value_;
    QToolButton* reset_;
    bool sliding_ = false;
    std::optional<std::pair<float, float>> shown_;  ///< The value, and what a reset gives.
};

}  // namespace backlot::ui
