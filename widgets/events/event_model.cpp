#include "widgets/events/event_model.h"

#include "core/replay/event_kinds.h"
#include "core/replay/timeline/time_axis.h"
#include "core/world/inspect.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QGuiApplication>

namespace backlot::ui {
namespace {

/// A few milliseconds of reading.
constexpr std::size_t kSlice = 400'000;

QPalette::ColorRole roleOf(const Event& event, int column, Frame shown) {
    if (column == EventModel::Kind &&
        (event.kind == EventKind::Violation || event.kind == EventKind::Collision)) {
        return kFaultRole;
    }
    const bool unmet = isIntent(event, IntentState::Rejected) || isIntent(event, IntentState::Aborted);
    if (column == EventModel::Kind && (event.kind == EventKind::Refusal || unmet || isStaleCopy(event))) {
        return kAttentionRole;
    }
    if (column == EventModel::Time && event.frame == shown) {
        return kAccentRole;
    }
    return column == EventModel::Sentence && event.frame <= shown ? QPalette::Text : kDimRole;
}

}  // namespace

void EventModel::setQuery(EventQuery query) {
    beginResetModel();
    filter_ = EventFilter(std::move(query));
    rows_ = 0;
    endResetModel();
}

void EventModel::advance(const Moment& moment) {
    assets_ = moment.assets;
    events_ = moment.events;
    frame_ = moment.frame();
    filter_.advance(*assets_, events_, kSlice);
    if (const auto rows = static_cast<int>(filter_.size()); rows > rows_) {
        beginInsertRows({}, rows_, rows - 1);
        rows_ = rows;
        endInsertRows();
    }
}

QString EventModel::textOf(const Event& event, int column) const {
    switch (column) {
    case Time:
        return qt(clockText(event.frame));
    case Kind:
        return qt(kindLabelOf(event));
    default:
        return qt(sentenceOf(*assets_, event));
    }
}

QVariant EventModel::data(const QModelIndex& index, int role) const {
    const Event& event = eventAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return textOf(event, index.column());
    case Qt::ToolTipRole:
        return QString("Frame %1: ").arg(event.frame) + textOf(event, Sentence);
    case Qt::ForegroundRole:
        return QGuiApplication::palette().color(roleOf(event, index.column(), frame_));
    default:
        return {};
    }
}

}  // namespace backlot::ui
