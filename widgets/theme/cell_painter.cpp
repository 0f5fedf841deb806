#include "widgets/theme/cell_painter.h"

#include "widgets/theme/theme.h"

#include <QGuiApplication>
#include <QPainter>

namespace backlot::ui {
namespace {

QColor inkOf(const QModelIndex& index, const QPalette& palette) {
    if (const QVariant own = index.data(Qt::ForegroundRole); own.isValid()) {
        return own.value<QColor>();
    }
    if (index.data(CellPainter::kLinkRole).isValid()) {
        return palette.color(kAccentRole);
    }
    if (index.data(CellPainter::kChangedRole).toBool()) {
        return palette.color(kAttentionRole);
    }
    return palette.color(index.data(CellPainter::kDimmedRole).toBool() ? kDimRole : QPalette::Text);
}

}  // namespace

QSize CellPainter::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {40, kHeight};
}

void CellPainter::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const QPalette palette = QGuiApplication::palette();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, palette.highlight());
    }
    QRect box = option.rect.adjusted(8, 0, -6, 0);
    if (index.data(kChangedRole).toBool()) {
        painter->fillRect(option.rect.left() + 1, box.top() + 5, 2, box.height() - 10,
                          palette.color(kAttentionRole));
    }
    if (const auto icon = index.data(Qt::DecorationRole).value<QIcon>(); !icon.isNull()) {
        icon.paint(painter, QRect(box.left() + 2, box.center().y() - 7, 16, 16));
        box.adjust(25, 0, 0, 0);
    }
    QFont font = option.font;
    font.setWeight(index.data(kHeadingRole).toBool() ? QFont::DemiBold : QFont::Normal);
    font.setUnderline(index.data(kLinkRole).isValid());
    painter->setFont(font);
    const QFontMetrics metrics = painter->fontMetrics();
    const QString text = index.data().toString();
    painter->setPen(inkOf(index, palette));
    painter->drawText(box, Qt::AlignVCenter, metrics.elidedText(text, Qt::ElideRight, box.width()));

    const QString aside = index.data(kAsideRole).toString();
    if (!aside.isEmpty() && metrics.horizontalAdvance(text + aside) + 10 < box.width()) {
        painter->setPen(palette.color(kDimRole));
        painter->drawText(box, Qt::AlignVCenter | Qt::AlignRight, aside);
    }
}

}  // namespace backlot::ui
