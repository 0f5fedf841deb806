#include "widgets/timeline/timeline_panel.h"

#include "core/replay/event_kinds.h"
#include "core/world/inspect.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/plot_painter.h"
#include "widgets/timeline/timeline_painter.h"

#include <QLabel>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace backlot::ui {
namespace {

constexpr int kFirstRowTop = kRulerHeight + 3;
constexpr double kMarkReach = 7;  // Pixels.

}  // namespace

TimelinePanel::TimelinePanel(Session& session, Debugging& debugging)
    : session_(session), debugging_(debugging), story_(makeLabel("footer", 2)) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setFrameShape(NoFrame);
    setMinimumSize(kTitleWidth + 160, 120);
    story_->setParent(this);
    story_->setObjectName("story");
    setViewportMargins(0, 0, 0, story_->height());
    verticalScrollBar()->setSingleStep(kRowHeight);

    session_.opened.listen([this] {
        if (session_.document().rebuilt) {
            return;
        }
        axis_.frames = TimeAxis().frames;
        axis_.first = 0;
        fitting_ = true;
    });
    debugging_.bookmarksChanged.listen([this] { viewport()->update(); });
    debugging_.plotsChanged.listen([this, shown = std::size_t{0}]() mutable {
        layOut();
        if (const std::size_t count = debugging_.plots().paths().size();
            std::exchange(shown, count) < count) {
            verticalScrollBar()->setValue(verticalScrollBar()->maximum());
        }
    });
    session_.rewritten.listen([this] { resetTracks(); });
    session_.shown.listen([this] { onShown(); });
    session_.stateChanged.listen([this] { viewport()->update(); });
    session_.selectionChanged.listen([this] {
        resetTracks();
        layOut();
    });
    choose({});
}

void TimelinePanel::resetTracks() {
    const EntityId compared = session_.compared() == session_.selected() ? EntityId() : session_.compared();
    tracks_ = {EntityTracks(session_.selected()), EntityTracks(compared)};
    choose({});
}

void TimelinePanel::onShown() {
    const Moment& moment = session_.moment();
    if (!scrubbing_ && fitting_) {
        while (moment.furthest > axis_.first + axis_.frames) {
            axis_.frames *= 2;
        }
    } else if (!scrubbing_) {
        axis_.reveal(session_.goal());
    }
    layOut();
}

void TimelinePanel::layOut() {
    axis_.width = std::max(viewport()->width() - kTitleWidth, 1);
    rows_.clear();
    for (EntityTracks& tracks : tracks_) {
        if (tracks.entity()) {
            tracks.update(session_.moment().events);
            std::ranges::move(rowsOf(session_.moment(), tracks, axis_, session_.moment().frame()),
                              std::back_inserter(rows_));
        }
    }
    const int needed = topOfPlot(debugging_.plots().paths().size()) + verticalScrollBar()->value();
    fitScrollBar(*this, needed);
}

int TimelinePanel::topOfPlot(std::size_t index) const {
    return kFirstRowTop + kRowHeight * static_cast<int>(rows_.size()) +
           kPlotHeight * static_cast<int>(index) - verticalScrollBar()->value();
}

void TimelinePanel::fit() {
    const Moment& moment = session_.moment();
    axis_.fit(moment.furthest - moment.first);
    axis_.first = moment.first;
    fitting_ = true;
    layOut();
}

void TimelinePanel::zoomToPlayhead(Frame frames) {
    axis_.frames = frames;
    axis_.first = std::max(session_.moment().frame() - frames / 5, 0);
    fitting_ = false;
    layOut();
}

bool TimelinePanel::jumpToChange(int direction) {
    const EntityTracks& tracks = tracks_.front();
    const Frame from = session_.goal();
    const std::optional<Frame> change =
        tracks.entity().kind() == EntityKind::Junction
            ? signalChange(session_.assets().map.junctions[tracks.entity().serial()], from, direction)
        : direction > 0 ? tracks.changeAfter(from)
                        : tracks.changeBefore(from);
    if (change) {
        session_.seek(*change);
    }
    return change.has_value();
}

QPoint TimelinePanel::pointOf(Frame frame, int row) const {
    const int y = kFirstRowTop + row * kRowHeight + kRowHeight / 2 - verticalScrollBar()->value();
    return {kTitleWidth + static_cast<int>(std::lround(axis_.xOf(frame))), row < 0 ? kRulerHeight / 2 : y};
}

std::optional<TimelinePanel::Hit> TimelinePanel::hitAt(QPoint point) const {
    const int index = (point.y() + verticalScrollBar()->value() - kFirstRowTop) / kRowHeight;
    if (point.y() < kFirstRowTop || point.x() < kTitleWidth || index >= std::ssize(rows_)) {
        return std::nullopt;
    }
    const Moment& moment = session_.moment();
    const TrackRow& row = rows_[index];
    const double x = point.x() - kTitleWidth;
    const auto missOf = [&](const Mark& mark) { return std::abs(axis_.xOf(mark.frame) - x); };
    // An order and what it causes fall on one frame; the graver mark is the one that shows.
    const auto rankOf = [&](const Mark& mark) {
        return std::tuple(missOf(mark) >= kMarkReach, shapeOf(moment.events[mark.event]), missOf(mark));
    };
    if (const auto mark = std::ranges::min_element(row.marks, {}, rankOf);
        mark != row.marks.end() && missOf(*mark) < kMarkReach) {
        const Event& event = moment.events[mark->event];
        return Hit{index, mark->frame,
                   qt(kindLabelOf(event) + " at " + clockText(event.frame) + "  ·  " +
                      sentenceOf(*moment.assets, event))};
    }
    const auto frame = static_cast<Frame>(axis_.frameOf(x));
    const auto span = std::ranges::upper_bound(row.spans(), frame, {}, &Span::end);
    if (span == row.spans().end() || span->begin > frame || frame > moment.furthest) {
        return std::nullopt;
    }
    return Hit{index, span->begin, qt(storyOf(moment, row, *span))};
}

void TimelinePanel::choose(std::optional<Hit> hit) {
    chosen_ = std::move(hit);
    story_->setText(chosen_ ? chosen_->story
                            : "Click a span to go there and read why it began and ended.\nDrag the ruler to "
                              "scrub. The wheel zooms, and a middle-drag scrolls.");
    story_->setToolTip(chosen_ ? chosen_->story : QString());
    viewport()->update();
}

bool TimelinePanel::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<Hit> hit = hitAt(help->pos());
    QToolTip::showText(help->globalPos(), hit ? hit->story : QString(), viewport());
    return true;
}

void TimelinePanel::paintEvent(QPaintEvent* /*event*/) {
    if (!session_.isOpen()) {
        return;
    }
    QPainter painter(viewport());
    TimelinePainter paint(painter, palette(), viewport()->size(), axis_, session_.moment());
    for (int i = 0; i < std::ssize(rows_); ++i) {
        const bool hasChosen = chosen_ && chosen_->row == i;
        paint.row(rows_[i], pointOf(0, i).y() - kRowHeight / 2,
                  hasChosen ? std::optional(chosen_->frame) : std::nullopt);
    }
    const Plots& plots = debugging_.plots();
    for (std::size_t i = 0; i < plots.paths().size(); ++i) {
        paintPlot(painter, palette(), axis_, plots, i, session_.moment().frame(), topOfPlot(i));
    }
    if (rows_.empty() && plots.paths().empty()) {
        paint.note("Select a vehicle to see its tasks, or a junction to see its signals.", kRulerHeight);
    } else if (rows_.size() == 1 && plots.paths().empty()) {
        const EntityKind kind = rows_[0].entity.kind();
        const bool onlyEvents =
            kind == EntityKind::Crowd || kind == EntityKind::Unit || kind == EntityKind::Building;
        paint.note(onlyEvents ? "Its events are marked above. Ctrl+L plots any of its numbers."
                              : qt(rows_[0].title) + " has had no tasks and has no signals.",
                   kRulerHeight + kRowHeight);
    }
    paint.ruler();
    for (const Bookmark& bookmark : debugging_.bookmarks()) {
        paint.bookmark(bookmark.frame);
    }
    paint.playhead(session_.goal());
}

void TimelinePanel::resizeEvent(QResizeEvent* /*event*/) {
    story_->setGeometry(0, height() - story_->height(), viewport()->width(), story_->height());
    layOut();
}

void TimelinePanel::wheelEvent(QWheelEvent* event) {
    const double x = event->position().x() - kTitleWidth;
    const QPoint turn = event->angleDelta();
    if (x < 0) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        axis_.scrollBy(-(turn.x() + turn.y()));
    } else {
        axis_.zoomAt(x, std::pow(0.7, turn.y() / 120.0));
    }
    fitting_ = false;
    layOut();
}

void TimelinePanel::scrubTo(double x) {
    const double within = std::clamp(x - kTitleWidth, 0.0, axis_.width);
    const auto frame = static_cast<Frame>(std::lround(axis_.frameOf(within)));
    if (frame != session_.goal() || session_.playing()) {
        session_.seek(frame);
    }
}

void TimelinePanel::mousePressEvent(QMouseEvent* event) {
    lastX_ = event->position().x();
    for (std::size_t i = 0; i < debugging_.plots().paths().size(); ++i) {
        if (closeBoxOfPlot(topOfPlot(i)).contains(event->position().toPoint())) {
            debugging_.removePlot(i);
            return;
        }
    }
    if (!session_.isOpen() || event->button() != Qt::LeftButton || lastX_ < kTitleWidth - kMarkReach) {
        return;
    }
    if (std::optional<Hit> hit = hitAt(event->position().toPoint())) {
        session_.seek(hit->frame);
        choose(std::move(hit));
    } else {
        scrubbing_ = true;
        scrubTo(lastX_);
    }
}

void TimelinePanel::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (scrubbing_) {
        scrubTo(x);
    } else if (event->buttons().testFlag(Qt::MiddleButton)) {
        axis_.scrollBy(lastX_ - x);
        fitting_ = false;
        layOut();
    }
    lastX_ = x;
}

void TimelinePanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    scrubbing_ = false;
}

}  // namespace backlot::ui
