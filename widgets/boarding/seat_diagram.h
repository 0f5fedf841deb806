#pragma once

#include "widgets/session/session.h"

#include <QWidget>

namespace backlot::ui {

/// The vehicle in question from above, nose to the right: who has each seat and door, and what the selected
/// ped made of the doors. A click on a seat selects whoever has it.
class SeatDiagram : public QWidget {
public:
    explicit SeatDiagram(Session& session);

    /// Where a seat is drawn.
    QPoint pointOf(int seat) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    const Vehicle* vehicle() const;
    /// kNoSeat if there is none.
    int seatAt(QPoint point) const;

    Session& session_;
};

}  // namespace backlot::ui
