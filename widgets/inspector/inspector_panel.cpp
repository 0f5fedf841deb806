#include "widgets/inspector/inspector_panel.h"

#include "core/replay/run_inspect.h"
#include "widgets/inspector/snapshot_tree.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace backlot::ui {

InspectorPanel::InspectorPanel(Session& session, const QList<QAction*>& copyActions)
    : session_(session), headlines_{makeHeadline(0), makeHeadline(1)},
      search_(makeSearchBox("Search fields")), tree_(new SnapshotTree), empty_(makeEmptyNote(*tree_)),
      help_(makeLabel("footer", 2)) {
    search_->setObjectName("fieldSearch");
    QToolButton* copy = makeToolButton("copy", "Copy every field");
    copy->addActions(copyActions);
    copy->setPopupMode(QToolButton::InstantPopup);

    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(8, 0, 8, 0);
    tools->addWidget(search_);
    tools->addWidget(copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->setSpacing(6);
    column->addWidget(headlines_[0].box);
    column->addWidget(headlines_[1].box);
    column->addLayout(tools);
    column->addWidget(tree_, 1);
    column->addWidget(help_);

    connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] { showHelp(); });
    tree_->plotWanted.listen([this](const std::string& path) { plotWanted(path); });
    tree_->linkClicked.listen([this](EntityId entity) { session_.select(entity); });
    session_.shown.listen([this] { refresh(); });
    session_.selectionChanged.listen([this] { showSelection(); });
    showSelection();
}

InspectorPanel::Headline InspectorPanel::makeHeadline(std::size_t index) {
    const Headline headline{new QWidget, makeToolButton("world", {}), makeLabel("title"),
                            makeToolButton("compare", "Keep it, to compare it with the next selection (P)"),
                            makeLabel("status", 2)};
    headline.kind->setAttribute(Qt::WA_TransparentForMouseEvents);
    headline.kind->setFocusPolicy(Qt::NoFocus);
    headline.status->setObjectName("status");
    headline.status->setContentsMargins(4, 0, 0, 0);
    headline.keep->setCheckable(true);
    connect(headline.keep, &QToolButton::clicked, this,
            [this, index](bool on) { session_.compareWith(on ? entities()[index] : EntityId()); });

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(headline.kind);
    row->addWidget(headline.name, 1);
    row->addWidget(headline.keep);
    auto* column = new QVBoxLayout(headline.box);
    column->setContentsMargins(8, 0, 8, 0);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(headline.status);
    return headline;
}

std::vector<EntityId> InspectorPanel::entities() const {
    const EntityId selected = session_.selected();
    const EntityId compared = session_.compared();
    if (selected && compared && selected != compared) {
        return {compared, selected};
    }
    return {selected ? selected : compared};
}

void InspectorPanel::showSelection() {
    const std::vector<EntityId> shown = entities();
    headlines_[1].box->setVisible(shown.size() > 1);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const Headline& headline = headlines_[i];
        headline.kind->setIcon(iconOf(shown[i].kind(), kAccentRole));
        headline.name->setText(shown[i] ? qt(session_.assets().nameOf(shown[i])) : "World");
        headline.keep->setVisible(static_cast<bool>(shown[i]));
        headline.keep->setChecked(shown[i] == session_.compared());
    }
    refresh();
    showHelp();
}

void InspectorPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void InspectorPanel::refresh() {
    if (!session_.isOpen() || !isVisible()) {
        return;
    }

    const World& world = *session_.moment().world;
    const std::vector<EntityId> shown = entities();
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const QString status = shown[i] ? qt(statusIn(session_.moment(), world, shown[i]))
                                        : "Click a vehicle, a unit or a junction to see what it is doing.";
        headlines_[i].status->setText(status);
        headlines_[i].status->setToolTip(status);
    }
    tree_->display(session_.moment(), shown);
    empty_->setVisible(!tree_->search(search_->text()));
    empty_->setText(tree_->topLevelItemCount() > 0 ? "No field matches the search."
                                                   : "It does not exist at this frame. The timeline shows "
                                                     "when it does.");
}

void InspectorPanel::showHelp() {
    const QTreeWidgetItem* item = tree_->currentItem();
    const QString help = item ? item->toolTip(0) : QString();
    help_->setText(
        help.isEmpty()
            ? "Choose a field to read what it means, or double-click to plot it. A bar marks a change."
            : item->text(0) + ": " + help);
}

}  // namespace backlot::ui
