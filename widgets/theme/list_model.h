#pragma once

#include <QAbstractListModel>

#include <functional>
#include <vector>

namespace backlot::ui {

/// A list whose rows are all replaced at once. They come and go at the end, so that a view keeps its place.
template <class Row>
class ListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    /// `alongside` changes whatever else must never be read with the wrong rows.
    void setRows(
        std::vector<Row> rows, const std::function<void()>& alongside = [] {}) {
        const auto before = static_cast<int>(rows_.size());
        const auto after = static_cast<int>(rows.size());
        if (after != before) {
            after > before ? beginInsertRows({}, before, after - 1) : beginRemoveRows({}, after, before - 1);
        }
        rows_ = std::move(rows);
        alongside();
        if (after != before) {
            after > before ? endInsertRows() : endRemoveRows();
        }
    }

    const std::vector<Row>& rows() const { return rows_; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }

private:
    std::vector<Row> rows_;
};

}  // namespace backlot::ui
