#include "widgets/events/events_panel.h"

#include "core/replay/event_kinds.h"
#include "widgets/events/event_model.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

namespace backlot::ui {

EventsPanel::EventsPanel(Session& session)
    : session_(session), model_(new EventModel(this)), search_(makeSearchBox("Search events")),
      entity_(new QComboBox), kind_(new QComboBox),
      follow_(makeToolButton("to-playhead", "Keep the list at the playhead")), table_(makeList(*model_)),
      empty_(makeEmptyNote(*table_)), count_(makeLabel("footer", 1)) {
    search_->setObjectName("eventSearch");
    entity_->setObjectName("eventEntity");
    kind_->setObjectName("eventKind");
    entity_->addItems({"All entities", "Selection"});
    kind_->addItem("All kinds");
    for (const std::string& key : keysOf<EventKind>()) {
        kind_->addItem(qt(toLabel(key)));
    }
    kind_->addItem(kStaleCopyLabel);
    kind_->setMaxVisibleItems(kind_->count());
    follow_->setCheckable(true);
    follow_->setChecked(true);
    setUpTable();

    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(8, 6, 8, 4);
    tools->setSpacing(6);
    for (QWidget* tool : std::initializer_list<QWidget*>{search_, entity_, kind_, follow_}) {
        tools->addWidget(tool);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(tools);
    column->addWidget(table_);
    column->addWidget(count_);

    readOn_.setSingleShot(true);
    readOn_.callOnTimeout([this] { refresh(); });
    connect(search_, &QLineEdit::textChanged, this, [this] { requery(false); });
    connect(entity_, &QComboBox::currentIndexChanged, this, [this] { requery(false); });
    connect(kind_, &QComboBox::currentIndexChanged, this, [this] { requery(false); });
    connect(follow_, &QToolButton::clicked, this, [this] { refresh(); });
    session_.selectionChanged.listen([this] { requery(false); });
    session_.rewritten.listen([this] { requery(true); });
    session_.shown.listen([this] { refresh(); });
}

void EventsPanel::setUpTable() {
    table_->setObjectName("events");
    table_->setColumnWidth(EventModel::Time, fontMetrics().horizontalAdvance("0:00:00.00") + 14);
    table_->setColumnWidth(EventModel::Kind, fontMetrics().horizontalAdvance("Task started") + 20);

    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) { goTo(index.row()); });
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) { goTo(index.row()); });
    // Someone who scrolls during playback wants to read, not to be dragged back.
    connect(table_->verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { follow_->setChecked(follow_->isChecked() && !session_.playing()); });
}

void EventsPanel::requery(bool always) {
    EventQuery query{.text = search_->text().toStdString()};
    if (entity_->currentIndex() > 0) {
        // With nothing selected, an id that nothing has.
        query.entity = session_.selected() ? session_.selected() : EntityId(EntityKind::None, 0, 1);
    }
    query.staleCopiesOnly = kind_->currentText() == kStaleCopyLabel;
    if (kind_->currentIndex() > 0 && !query.staleCopiesOnly) {
        query.kind = static_cast<EventKind>(kind_->currentIndex() - 1);
    }
    if (always || query != model_->query()) {
        model_->setQuery(std::move(query));
        chosenFrame_.reset();
        refresh();
    }
}

void EventsPanel::showEvent(QShowEvent* /*event*/) {
    readOn_.start(0);
}

void EventsPanel::refresh() {
    if (!session_.isOpen() || !isVisible()) {
        return;
    }
    const Moment& moment = session_.moment();
    model_->advance(moment);
    const auto rows = static_cast<std::size_t>(model_->rowCount());
    const QString all = counted(moment.events.size(), "event");
    count_->setText(!model_->complete()           ? "Searching… " + grouped(rows) + " of " + all
                    : rows < moment.events.size() ? grouped(rows) + " of " + all
                                                  : all);
    empty_->setVisible(rows == 0 && model_->complete());
    empty_->setText(moment.events.size() == 0 ? "Nothing has happened yet. Press Space to play."
                    : model_->query().entity && !session_.selected() ? "Nothing is selected."
                                                                     : "No event matches the filters.");
    if (!model_->complete()) {
        readOn_.start(0);
    }
    if (follow_->isChecked() && chosenFrame_ != session_.goal()) {
        // The scroll bar learns of new rows only later.
        QScrollBar& bar = *table_->verticalScrollBar();
        const int inView = table_->viewport()->height() / CellPainter::kHeight;
        const int top = std::max(model_->pastRows() - inView, 0);
        bar.setMaximum(std::max(bar.maximum(), top));
        bar.setValue(top);
    }
    table_->viewport()->update();
}

void EventsPanel::goTo(int row) {
    const Event event = model_->eventAt(row);
    session_.seek(event.frame);
    session_.select(event.who);
    chosenFrame_ = event.frame;
    eventChosen();
}

}  // namespace backlot::ui
