#pragma once

#include "widgets/events/event_filter.h"
#include "widgets/session/moment.h"

#include <QAbstractTableModel>

namespace backlot::ui {

/// The events that match a query, as rows that are worded only when they are painted.
class EventModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Time, Kind, Sentence, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Starts again with no rows.
    void setQuery(EventQuery query);
    const EventQuery& query() const { return filter_.query(); }

    /// Takes up a moment whose events continue the last one's, and reads a slice of what is unread.
    void advance(const Moment& moment);
    bool complete() const { return filter_.read() == events_.size(); }

    const Event& eventAt(int row) const { return events_[filter_[row]]; }
    /// How many rows have happened by the frame on show.
    int pastRows() const { return static_cast<int>(filter_.rowsAmong(events_.countThrough(frame_))); }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QString textOf(const Event& event, int column) const;

    std::shared_ptr<const Assets> assets_;
    EventLog events_;
    Frame frame_ = 0;
    EventFilter filter_;
    int rows_ = 0;
};

}  // namespace backlot::ui
