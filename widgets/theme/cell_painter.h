#pragma once

#include <QAbstractItemDelegate>

namespace backlot::ui {

/// Paints one line of text, with an icon if it has one. The style sheet's own way is too slow for lists
/// that change on every frame of playback.
class CellPainter : public QAbstractItemDelegate {
public:
    static constexpr int kHeight = 22;

    // Roles that hold a bool.
    static constexpr int kHeadingRole = Qt::UserRole;
    static constexpr int kDimmedRole = Qt::UserRole + 1;
    static constexpr int kChangedRole = Qt::UserRole + 2;
    /// Holds anything, if the cell is a link.
    static constexpr int kLinkRole = Qt::UserRole + 3;
    /// Holds dim text for the right edge, which gives way to the cell's own.
    static constexpr int kAsideRole = Qt::UserRole + 4;
    static constexpr int kFirstFreeRole = Qt::UserRole + 5;

    using QAbstractItemDelegate::QAbstractItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
};

}  // namespace backlot::ui
