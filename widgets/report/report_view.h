#pragma once

#include "widgets/report/report.h"
#include "widgets/session/notifier.h"

#include <QAbstractScrollArea>

namespace backlot::ui {

/// Paints a report. One widget for all of it keeps a new report on every frame cheap.
class ReportView : public QAbstractScrollArea {
public:
    ReportView(const char* name, const QString& accessibleName);

    void setReport(Report report);
    /// Where the first link to an entity is drawn, in the viewport.
    std::optional<QPoint> pointOfLink(EntityId entity) const;

    Notifier<EntityId> linkClicked;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    EntityId linkAt(QPoint point) const;

    Report report_;
    std::vector<int> heights_;  ///< Of each line, in pixels.
};

}  // namespace backlot::ui
