#include "widgets/timeline/plot_painter.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/timeline_painter.h"

namespace backlot::ui {
namespace {

void paintCurve(QPainter& painter, const TimeAxis& axis, const Plots& plots, std::size_t index,
                const QRectF& box, Plots::Range all) {
    const auto yOf = [&](double value) {
        return all.most > all.least
                   ? box.bottom() - (value - all.least) / (all.most - all.least) * box.height()
                   : box.center().y();
    };
    // Frames that share a pixel are drawn as their least and their most, so no spike is lost.
    const auto each = static_cast<Frame>(std::ceil(axis.frames / axis.width));
    QPolygonF line;
    for (Frame frame = static_cast<Frame>(axis.first) / each * each; axis.xOf(frame - each) <= axis.width;
         frame += each) {
        const Plots::Range range = plots.rangeOf(index, frame, frame + each - 1);
        if (std::isnan(range.least)) {
            painter.drawPolyline(std::exchange(line, {}));
            continue;
        }
        const double x = box.left() + axis.xOf(frame);
        line << QPointF(x, yOf(range.least)) << QPointF(x, yOf(range.most));
    }
    painter.drawPolyline(line);
}

}  // namespace

QRect closeBoxOfPlot(int top) {
    return {10, top + 6, 16, 16};
}

void paintPlot(QPainter& painter, const QPalette& palette, const TimeAxis& axis, const Plots& plots,
               std::size_t index, Frame playhead, int top) {
    const auto text = [](double number) {
        return std::isnan(number) ? "no number" : qt(formatNumber(number, Unit::None));
    };
    const QRect title(32, top + 4, kTitleWidth - 38, 20);
    const QRectF box(kTitleWidth, top + 5, axis.width, kPlotHeight - 10);
    painter.fillRect(0, top, kTitleWidth + static_cast<int>(axis.width), 1, palette.color(kLineRole));
    icon("close", kDimRole).paint(&painter, closeBoxOfPlot(top));
    painter.setPen(palette.color(kDimRole));
    painter.drawText(
        title, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(qt(plots.paths()[index].spelling), Qt::ElideLeft, title.width()));
    const Plots::Range all = plots.rangeOf(index, static_cast<Frame>(axis.first),
                                           static_cast<Frame>(axis.first + axis.frames) + 1);
    if (!std::isnan(all.least)) {
        painter.drawText(box.adjusted(0, -3, -4, 3), Qt::AlignRight | Qt::AlignTop, text(all.most));
        painter.drawText(box.adjusted(0, -3, -4, 3), Qt::AlignRight | Qt::AlignBottom, text(all.least));
    }
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(title.translated(0, 20), Qt::AlignVCenter,
                     plots.firstUnknown(playhead, playhead)
                         ? "Replaying…"
                         : text(plots.rangeOf(index, playhead, playhead).least));
    painter.save();
    painter.setClipRect(box.adjusted(0, -3, 0, 3));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette.color(kAccentRole), 1));
    paintCurve(painter, axis, plots, index, box, all);
    painter.restore();
}

}  // namespace backlot::ui
