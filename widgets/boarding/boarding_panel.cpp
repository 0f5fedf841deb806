#include "widgets/boarding/boarding_panel.h"

#include "widgets/boarding/boarding_lines.h"
#include "widgets/boarding/seat_diagram.h"
#include "widgets/report/report_view.h"
#include "widgets/session/subject.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace backlot::ui {

BoardingPanel::BoardingPanel(Session& session)
    : session_(session), name_(makeLabel("title")),
      lastEnded_(
          makeButton("lastEnded", "Last ended", "Show the last pass of its latest task that has ended")),
      diagram_(new SeatDiagram(session)), report_(new ReportView("boardingReport", "Boarding")),
      breakOnRejected_(
          makeButton("breakOnRejected", "Rejected", "Pause on the frame in which an intent is rejected")),
      breakOnAborted_(
          makeButton("breakOnAborted", "Aborted", "Pause on the frame in which an intent is aborted")),
      boundary_(makeButton("boundaryMode", "Boundary",
                           "Boundary mode: all boarding stops after intent and reservation")) {
    for (QPushButton* button : {lastEnded_, breakOnRejected_, breakOnAborted_, boundary_}) {
        button->setCheckable(true);
    }
    name_->setMinimumHeight(26);
    auto* title = new QHBoxLayout;
    title->setContentsMargins(10, 6, 10, 2);
    title->addWidget(name_, 1);
    title->addWidget(lastEnded_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addLayout(title);
    column->addWidget(diagram_);
    column->addWidget(report_, 1);
    column->addWidget(makeControls());

    connect(lastEnded_, &QPushButton::toggled, this, [this] { refresh(); });
    connect(breakOnRejected_, &QPushButton::clicked, this,
            [this](bool on) { session_.setBreakpoint("rejected_intent", on); });
    connect(breakOnAborted_, &QPushButton::clicked, this,
            [this](bool on) { session_.setBreakpoint("aborted_intent", on); });
    connect(boundary_, &QPushButton::clicked, this,
            [this](bool on) { session_.apply({.action = on ? Action::BoundaryOn : Action::BoundaryOff}); });
    report_->linkClicked.listen([this](EntityId entity) { session_.select(entity); });
    for (Notifier<>* change : {&session_.shown, &session_.selectionChanged, &session_.stateChanged}) {
        change->listen([this] { refresh(); });
    }
    refresh();
}

QWidget* BoardingPanel::makeControls() {
    auto* controls = new QWidget;
    controls->setObjectName("boardingControls");
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(10, 8, 10, 6);
    row->setSpacing(4);
    row->addWidget(makeCaption("Break on"));
    row->addWidget(breakOnRejected_);
    row->addWidget(breakOnAborted_);
    row->addStretch();
    row->addWidget(boundary_);
    return controls;
}

void BoardingPanel::setInFront(bool inFront) {
    inFront_ = inFront;
    refresh();
}

void BoardingPanel::refresh() {
    boundary_->setEnabled(session_.isOpen());
    breakOnRejected_->setChecked(session_.breaksOn("rejected_intent"));
    breakOnAborted_->setChecked(session_.breaksOn("aborted_intent"));
    const Ped* ped = session_.isOpen() ? session_.moment().world->people.find(session_.selected()) : nullptr;
    const Vehicle* vehicle =
        session_.isOpen() ? vehicleInQuestion(session_.moment(), session_.selected()) : nullptr;
    lastEnded_->setVisible(ped != nullptr);
    diagram_->setVisible(vehicle != nullptr);
    if (!session_.isOpen() || !inFront_) {
        return;
    }
    const Moment& moment = session_.moment();
    const std::string of = vehicle ? moment.assets->nameOf(vehicle->id) : "";
    if (ped) {
        name_->setText(qt(moment.assets->nameOf(ped->id) + (vehicle ? " and " + of : "")));
        report_->setReport(boardingOf(moment, *ped, lastEnded_->isChecked()));
    } else {
        name_->setText(vehicle ? qt(of) : "The whole run");
        report_->setReport(vehicle ? boardingOf(moment, *vehicle) : boardingOf(moment));
    }
    diagram_->update();
    if (session_.settled()) {
        boundary_->setChecked(willStopAtBoundary(moment));
    }
}

}  // namespace backlot::ui
