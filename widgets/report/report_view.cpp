#include "widgets/report/report_view.h"

#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>

#include <numeric>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

// Pixels.
constexpr int kMargin = 10;
constexpr int kRow = 18;
constexpr int kLabelWidth = 80;
constexpr int kGateWidth = 172;
constexpr int kMarkWidth = 17;
constexpr int kFirstColumn = 56;
constexpr QMargins kVerdictPadding(11, 5, 6, 5);

constexpr int kWrapped = Qt::AlignTop | Qt::TextWordWrap;

/// So that no line ends between a number and its unit.
QString unbroken(const std::string& text) {
    static const QRegularExpression gap(R"((?<=\d) (?=(m|s|kg)\b))");
    return qt(text).replace(gap, QString(QChar::Nbsp));
}

QFont fontOf(QFont font, Kind kind) {
    font.setPixelSize(kind == Kind::Verdict || kind == Kind::Heading ? 13 : (kind == Kind::Gate ? 11 : 12));
    return font;
}

/// What changes often has room for two lines, so that the rest keeps still.
int heightOf(const ReportLine& line, const QFontMetrics& metrics, int width) {
    const auto wrapped = [&](const std::string& text, int room, int leastLines) {
        return std::max(metrics.boundingRect(0, 0, room, 0, kWrapped, unbroken(text)).height(),
                        leastLines * metrics.lineSpacing());
    };
    switch (line.kind) {
    case Kind::Verdict:
        return wrapped(line.label, width - kVerdictPadding.left() - kVerdictPadding.right(), 2) +
               2 * kVerdictPadding.top() + 6;
    case Kind::Heading:
        return kRow + 12;
    case Kind::News:
    case Kind::Sentence:
    case Kind::Link:
        return wrapped(line.label, width, line.kind == Kind::News ? 2 : 1) + 5;
    case Kind::Columns:
        return kRow;
    case Kind::Stage:
        return kRow + 3;
    case Kind::Gate:
        return std::max(wrapped(line.values.front(), width - kGateWidth, 1), kRow - 3);
    default:
        return std::max(wrapped(line.values.front(), width - kLabelWidth, 1) + 2, kRow);
    }
}

class LinePainter {
public:
    LinePainter(QPainter& painter, const QPalette& palette, const ReportLine& line, QRect box)
        : painter_(painter), palette_(palette), line_(line), box_(box) {}

    void paint() {
        switch (line_.kind) {
        case Kind::Verdict:
            return verdict();
        case Kind::Heading:
            return heading();
        case Kind::News:
        case Kind::Sentence:
            return text(box_, kWrapped, line_.label, line_.tone);
        case Kind::Link:
            painter_.setPen(palette_.color(kAccentRole));
            return painter_.drawText(box_, kWrapped, unbroken(line_.label));
        case Kind::Stage:
            return stage();
        case Kind::Gate:
            return gate();
        case Kind::Check:
            return check();
        case Kind::Columns:
            return columns();
        case Kind::Meter:
            meter();
            [[fallthrough]];
        case Kind::Field:
            return field(0, line_.tone);
        }
    }

private:
    QColor colourOf(Tone tone, int alpha = 255) const {
        constexpr QPalette::ColorRole kRoles[] = {QPalette::Text, kDimRole, kGoodRole, kAttentionRole,
                                                  kFaultRole};
        QColor colour = palette_.color(kRoles[static_cast<std::size_t>(tone)]);
        colour.setAlpha(alpha);
        return colour;
    }

    void text(QRect box, int flags, const std::string& words, Tone tone) {
        painter_.setPen(colourOf(tone));
        painter_.drawText(box, flags, unbroken(words));
    }

    void verdict() {
        const QRect card = box_.adjusted(0, 0, 0, -6);
        painter_.fillRect(card, colourOf(line_.tone, 30));
        painter_.fillRect(card.left(), card.top(), 3, card.height(), colourOf(line_.tone));
        text(card.marginsRemoved(kVerdictPadding), Qt::AlignVCenter | Qt::TextWordWrap, line_.label,
             Tone::Plain);
    }

    void heading() {
        const QRect row = box_.adjusted(0, 6, 0, 0);
        painter_.fillRect(row.left(), row.top() - 1, row.width(), 1, palette_.color(kLineRole));
        text(row, Qt::AlignVCenter | Qt::AlignRight, line_.values.front(), line_.tone);
        QFont bold = painter_.font();
        bold.setWeight(QFont::DemiBold);
        painter_.setFont(bold);
        text(row, Qt::AlignVCenter, line_.label, Tone::Plain);
    }

    void field(int indent, Tone tone) {
        text(box_.adjusted(indent, 1, 0, 0), Qt::AlignTop, line_.label, Tone::Dim);
        text(box_.adjusted(kLabelWidth, 1, 0, 0), kWrapped, line_.values.front(), tone);
    }

    /// A tick, a cross, a pause, a dash or a ring: the tone as a shape.
    void mark(Tone tone, QPointF at) {
        painter_.setPen(QPen(colourOf(tone == Tone::Plain ? Tone::Dim : tone), tone == Tone::Dim ? 1 : 2,
                             Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.setBrush(Qt::NoBrush);
        const auto stroke = [&](QPointF from, QPointF to) { painter_.drawLine(at + from, at + to); };
        if (tone == Tone::Good) {
            painter_.drawPolyline(QPolygonF(QList<QPointF>{{-4, 0}, {-1, 3}, {4.5, -3.5}}).translated(at));
        } else if (tone == Tone::Fault || line_.kind == Kind::Check) {
            stroke({-3.5, -3.5}, {3.5, 3.5});
            stroke({-3.5, 3.5}, {3.5, -3.5});
        } else if (tone == Tone::Attention) {
            stroke({-2, -3.5}, {-2, 3.5});
            stroke({2, -3.5}, {2, 3.5});
        } else if (tone == Tone::Plain) {
            stroke({-3, 0}, {3, 0});
        } else {
            painter_.drawEllipse(at, 3, 3);
        }
    }

    void check() {
        mark(line_.tone, {box_.left() + 5.5, box_.top() + 8.5});
        field(kMarkWidth, line_.tone == Tone::Good ? Tone::Plain : line_.tone);
    }

    void stage() {
        const QRect row = box_.adjusted(0, 3, 0, 0);
        painter_.fillRect(row, colourOf(line_.tone == Tone::Fault ? Tone::Fault : Tone::Dim, 26));
        mark(line_.tone, {row.left() + 8.5, row.center().y() + 1.0});
        const QRect name = row.adjusted(kMarkWidth + 2, 0, -4, 0);
        const int room = name.width() - painter_.fontMetrics().horizontalAdvance(qt(line_.label)) - 10;
        text(name, Qt::AlignVCenter, line_.label, line_.tone == Tone::Dim ? Tone::Dim : Tone::Plain);
        painter_.setPen(colourOf(line_.tone == Tone::Good ? Tone::Plain : line_.tone));
        painter_.drawText(name, Qt::AlignVCenter | Qt::AlignRight,
                          painter_.fontMetrics().elidedText(qt(line_.values.front()), Qt::ElideRight, room));
    }

    void gate() {
        const Tone tone = line_.tone == Tone::Fault ? Tone::Fault : Tone::Dim;
        mark(line_.tone, {box_.left() + kMarkWidth + 7.5, box_.top() + 8.0});
        text(box_.adjusted(2 * kMarkWidth + 2, 1, 0, 0), Qt::AlignTop, line_.label,
             line_.tone == Tone::Good ? Tone::Plain : tone);
        text(box_.adjusted(kGateWidth, 1, 0, 2), kWrapped, line_.values.front(), tone);
    }

    void columns() {
        text(box_, Qt::AlignVCenter, line_.label, Tone::Dim);
        const int count = static_cast<int>(line_.values.size());
        const int width = (box_.width() - kFirstColumn) / count;
        for (int column = 0; column < count; ++column) {
            const QRect cell(box_.left() + kFirstColumn + column * width, box_.top(), width, box_.height());
            const Tone unmarked = line_.label.empty() ? Tone::Dim : Tone::Plain;
            if (column == line_.markedColumn) {
                painter_.fillRect(cell, colourOf(line_.tone, 34));
            }
            text(cell.adjusted(0, 0, -6, 0), Qt::AlignVCenter | Qt::AlignRight, line_.values[column],
                 column == line_.markedColumn ? line_.tone : unmarked);
        }
    }

    void meter() {
        constexpr int kWidth = 84;
        const QRectF bar(box_.right() - kWidth, box_.top() + 6, kWidth, 5);
        painter_.fillRect(bar, palette_.color(kLineRole));
        painter_.fillRect(QRectF(bar.topLeft(), QSizeF(std::ceil(kWidth * line_.share), bar.height())),
                          palette_.color(line_.tone == Tone::Fault ? kFaultRole : kAccentRole));
    }

    QPainter& painter_;
    const QPalette& palette_;
    const ReportLine& line_;
    QRect box_;
};

}  // namespace

ReportView::ReportView(const char* name, const QString& accessibleName) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    viewport()->setMouseTracking(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(kRow);
}

void ReportView::setReport(Report report) {
    report_ = std::move(report);
    setAccessibleDescription(qt(plainTextOf(report_)));
    layOut();
}

std::optional<QPoint> ReportView::pointOfLink(EntityId entity) const {
    const auto found = std::ranges::find(report_, entity, &ReportLine::link);
    const int above = std::reduce(heights_.begin(), heights_.begin() + (found - report_.begin()));
    return found != report_.end()
               ? std::optional(QPoint(2 * kMargin, above + kRow / 2 - verticalScrollBar()->value()))
               : std::nullopt;
}

EntityId ReportView::linkAt(QPoint point) const {
    int bottom = -verticalScrollBar()->value();
    for (std::size_t i = 0; i < report_.size(); ++i) {
        bottom += heights_[i];
        if (point.y() < bottom) {
            return report_[i].link;
        }
    }
    return {};
}

void ReportView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ReportView::mousePressEvent(QMouseEvent* event) {
    if (const EntityId entity = linkAt(event->pos())) {
        linkClicked(entity);
    }
}

void ReportView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void ReportView::layOut() {
    heights_.clear();
    for (const ReportLine& line : report_) {
        heights_.push_back(
            heightOf(line, QFontMetrics(fontOf(font(), line.kind)), viewport()->width() - 2 * kMargin));
    }
    fitScrollBar(*this, std::reduce(heights_.begin(), heights_.end()));
}

void ReportView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    int top = -verticalScrollBar()->value();
    for (std::size_t i = 0; i < report_.size(); top += heights_[i++]) {
        painter.setFont(fontOf(font(), report_[i].kind));
        LinePainter(painter, palette(), report_[i],
                    {kMargin, top, viewport()->width() - 2 * kMargin, heights_[i]})
            .paint();
    }
}

}  // namespace backlot::ui
