#pragma once

#include "core/replay/explore/results.h"
#include "widgets/session/notifier.h"

#include <QAbstractScrollArea>

namespace backlot::ui {

/// A row of cells for each thing that is swept. Where cells share a pixel, the worst shows.
class OutcomeMatrix : public QAbstractScrollArea {
public:
    OutcomeMatrix();

    /// `outcomes` has a character for each of the plan's cases.
    void display(std::shared_ptr<const explore::Plan> plan, std::string outcomes);
    /// In the viewport, which scrolls to it.
    QPoint reveal(std::size_t index);

    Notifier<std::size_t> chosen;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Strip {
        std::size_t first = 0;  ///< The index of its first case.
        std::size_t count = 0;
        double cellWidth = 0;
        int top = 0;
    };

    Strip stripOf(std::size_t row) const;
    std::optional<std::size_t> cellAt(QPoint point) const;
    void layOut();

    std::shared_ptr<const explore::Plan> plan_;
    std::vector<std::size_t> firsts_;  ///< By row.
    std::string outcomes_;
    std::optional<std::size_t> chosen_;
};

}  // namespace backlot::ui
