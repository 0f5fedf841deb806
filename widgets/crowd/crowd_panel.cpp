#include "widgets/crowd/crowd_panel.h"

#include "widgets/crowd/crowd_table.h"
#include "widgets/crowd/term_row.h"
#include "widgets/editing/editing.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace backlot::ui {

CrowdPanel::CrowdPanel(Session& session, const Editing& editing, Viewport& viewport,
                       std::initializer_list<QAction*> overlays)
    : session_(session), editing_(editing), viewport_(viewport), effect_(makeLabel("footer", 1)) {
    effect_->setObjectName("tuningEffect");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeViewRow(overlays));
    column->addWidget(makeCrowdTable(session, viewport));
    column->addWidget(makeTerms(), 1);
    column->addWidget(effect_);
    for (Notifier<>* change : {&session_.shown, &session_.stateChanged}) {
        change->listen([this] { refresh(); });
    }
    refresh();
}

QLayout* CrowdPanel::makeViewRow(std::initializer_list<QAction*> overlays) {
    auto* colouring = new QComboBox;
    colouring->setObjectName("colouring");
    colouring->setAccessibleName("Colour units by");
    colouring->setFocusPolicy(Qt::TabFocus);
    for (const std::string& key : keysOf<UnitColouring>()) {
        colouring->addItem(qt(toLabel(key)));
    }
    connect(colouring, &QComboBox::activated, this,
            [this](int index) { viewport_.setColouring(static_cast<UnitColouring>(index)); });
    viewport_.modeChanged.listen(
        [this, colouring] { colouring->setCurrentIndex(static_cast<int>(viewport_.colouring())); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 8, 10, 6);
    row->setSpacing(4);
    row->addWidget(makeCaption("Colour by"));
    row->addWidget(colouring, 1);
    for (QAction* action : overlays) {
        QPushButton* button =
            makeButton(qUtf8Printable("show_" + action->objectName()), action->text(), action->toolTip());
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::changed, button, [action, button] {
            button->setChecked(action->isChecked());
            button->setEnabled(action->isEnabled());
        });
        row->addWidget(button);
    }
    return row;
}

QWidget* CrowdPanel::makeTerms() {
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setContentsMargins(10, 0, 4, 8);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    QLabel* heading = makeLabel("heading");
    heading->setText("Tuning, for all crowds");
    grid->addWidget(heading, 0, 0, 1, 4);
    for (const CrowdTerm& term : crowdTerms()) {
        TermRow* row = terms_.emplace_back(new TermRow(session_, term, *grid));
        row->refused.listen([this](const QString& reason) { said(reason); });
        row->entered.listen([this] { viewport_.setFocus(); });
    }
    grid->setRowStretch(grid->rowCount(), 1);

    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(sheet);
    return scroller;
}

void CrowdPanel::refresh() {
    setEnabled(session_.isOpen());
    if (!session_.isOpen()) {
        return;
    }
    effect_->setText(editing_.crowdOrdersEditTheScene()
                         ? "At the start, a change edits the scene."
                         : "A change is an order of this run, and rewinds with it.");
    // Until a command or an edit has arrived, its slider is ahead of the moment.
    if (session_.settled()) {
        std::ranges::for_each(terms_, &TermRow::refresh);
    }
}

}  // namespace backlot::ui
