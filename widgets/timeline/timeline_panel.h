#pragma once

#include "core/replay/timeline/timeline_rows.h"
#include "widgets/debugger/debugging.h"

#include <QAbstractScrollArea>

class QLabel;

namespace backlot::ui {

/// The ruler with the playhead, the tracks of the selected and compared entities, and the plots.
class TimelinePanel : public QAbstractScrollArea {
public:
    TimelinePanel(Session& session, Debugging& debugging);

    /// Seeks the selection's next change, or with a `direction` of -1 its previous. False if it has none.
    bool jumpToChange(int direction);
    /// Shows the whole run, and goes on doing so as it grows.
    void fit();

    /// Shows so many frames, from a little before the playhead.
    void zoomToPlayhead(Frame frames);

    /// Where a frame is drawn: on the ruler, or on one of the rows beneath it.
    QPoint pointOf(Frame frame, int row = -1) const;
    const TimeAxis& axis() const { return axis_; }

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// A span or a mark under the cursor.
    struct Hit {
        int row = 0;
        Frame frame = 0;
        QString story;
    };

    void resetTracks();
    void onShown();
    void layOut();
    void choose(std::optional<Hit> hit);
    std::optional<Hit> hitAt(QPoint point) const;
    void scrubTo(double x);
    int topOfPlot(std::size_t index) const;

    Session& session_;
    Debugging& debugging_;
    TimeAxis axis_;
    bool fitting_ = true;
    std::array<EntityTracks, 2> tracks_;  ///< The selected entity's, and the compared one's.
    std::vector<TrackRow> rows_;
    std::optional<Hit> chosen_;
    bool scrubbing_ = false;
    double lastX_ = 0;
    QLabel* story_;
};

}  // namespace backlot::ui
