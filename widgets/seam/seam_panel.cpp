#include "widgets/seam/seam_panel.h"

#include "widgets/report/report_view.h"
#include "widgets/seam/handling_editor.h"
#include "widgets/seam/seam_report.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace backlot::ui {
namespace {

struct FaultChoice {
    SeamFault fault;
    const char* label;
    const char* effect;
};

constexpr FaultChoice kFaults[] = {
    {SeamFault::Late, "Late answer", "The adapter does not answer, so the last intent grows stale"},
    {SeamFault::Rejected, "Rejection", "The adapter rejects every request"},
    {SeamFault::Blocked, "Blocked adapter", "The adapter is unavailable, and the body holds still"},
    {SeamFault::Careless, "Careless adapter", "The adapter accepts even a request that is not ready"},
    {SeamFault::Misrouted, "Misrouted intent", "The adapter answers for another vehicle"},
    {SeamFault::GarbledIntent, "Garbled intent", "The intent's speed differs from the request's"},
    {SeamFault::LostHandle, "Lost handle", "The request names no vehicle"},
    {SeamFault::StaleRequest, "Stale request", "The request is not rebuilt from the preview"},
    {SeamFault::GarbledRequest, "Garbled request", "The request's speed differs from the preview's"},
    {SeamFault::None, "No fault", "Ends the fault that is in force"}};

constexpr int kFaultSeconds[] = {1, 3, 10, 60};

QHBoxLayout* makeRow(const QString& caption, QWidget* stretching, std::initializer_list<QWidget*> rest) {
    QLabel* label = makeCaption(caption);
    label->setMinimumWidth(kControlLabelWidth);
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(label);
    row->addWidget(stretching, 1);
    for (QWidget* part : rest) {
        row->addWidget(part);
    }
    return row;
}

}  // namespace

SeamPanel::SeamPanel(Session& session)
    : session_(session), name_(makeLabel("title")),
      pin_(makeButton("pinToReal", "Pin to real tier", "Keep it real however far it is from the focus  (R)")),
      report_(new ReportView("seamReport", "Seam and tier")),
      adapter_(makeChoice("adapter", "What moves every real vehicle")),
      clear_(makeButton("clearHandling", "Clear handling",
                        "Take its handling away; typing in any field brings back its type's")),
      vehicleControls_(new QWidget), handling_(new HandlingEditor(session)) {
    pin_->setCheckable(true);
    pin_->setIcon(icon("pin"));
    adapter_->addItems({"Bullet", "Null", "Game"});
    name_->setMinimumHeight(26);

    auto* title = new QHBoxLayout;
    title->setContentsMargins(10, 6, 10, 6);
    title->addWidget(name_, 1);
    title->addWidget(pin_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(title);
    column->addWidget(report_, 1);
    column->addWidget(makeControls());

    connect(pin_, &QPushButton::clicked, this,
            [this](bool on) { order({.action = on ? Action::Pin : Action::Unpin}); });
    connect(clear_, &QPushButton::clicked, this, [this] {
        handling_->forgetRefusals();
        order({.action = Action::ClearHandling});
    });
    connect(adapter_, &QComboBox::activated, this, [this](int index) {
        session_.apply({.action = Action::Adapter, .adapter = static_cast<AdapterKind>(index)});
    });
    session_.shown.listen([this] { refresh(); });
    session_.selectionChanged.listen([this] {
        handling_->forgetRefusals();
        refresh();
    });
    refresh();
}

QLayout* SeamPanel::makeFaultRow() {
    QComboBox* fault = makeChoice("fault", "The fault to inject into its seam");
    for (const FaultChoice& choice : kFaults) {
        fault->addItem(choice.label);
        fault->setItemData(fault->count() - 1, choice.effect, Qt::ToolTipRole);
    }
    QComboBox* duration = makeChoice("faultSeconds", "How long the fault lasts");
    for (const int seconds : kFaultSeconds) {
        duration->addItem(QString("%1 s").arg(seconds));
    }
    QPushButton* inject = makeButton("inject", "Inject", "Start the fault in the next step");
    connect(inject, &QPushButton::clicked, this, [this, fault, duration] {
        order({.action = Action::SeamFault,
               .fault = kFaults[fault->currentIndex()].fault,
               .seconds = 1.0 * kFaultSeconds[duration->currentIndex()]});
    });
    return makeRow("Fault", fault, {duration, inject});
}

QWidget* SeamPanel::makeControls() {
    auto* forVehicle = new QVBoxLayout(vehicleControls_);
    forVehicle->setContentsMargins(0, 0, 0, 0);
    forVehicle->setSpacing(4);
    forVehicle->addLayout(makeFaultRow());
    forVehicle->addWidget(handling_);

    auto* controls = new QWidget;
    controls->setObjectName("seamControls");
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins(10, 8, 10, 6);
    column->setSpacing(4);
    column->addWidget(vehicleControls_);
    column->addLayout(makeRow("Adapter", adapter_, {clear_}));
    return controls;
}

void SeamPanel::order(Command command) {
    if (const Vehicle* vehicle = session_.selectedVehicle()) {
        command.actor = session_.assets().nameOf(vehicle->id);
        session_.apply(std::move(command));
    }
}

void SeamPanel::setInFront(bool inFront) {
    inFront_ = inFront;
    refresh();
}

void SeamPanel::refresh() {
    const Vehicle* vehicle = session_.selectedVehicle();
    adapter_->setEnabled(session_.isOpen());
    for (QWidget* part : std::initializer_list<QWidget*>{pin_, clear_, vehicleControls_}) {
        part->setVisible(vehicle != nullptr);
    }
    if (!session_.isOpen() || !inFront_) {
        return;
    }
    const Moment& moment = session_.moment();
    name_->setText(vehicle ? qt(moment.assets->nameOf(vehicle->id)) : "The whole run");
    report_->setReport(vehicle ? reportOn(moment, *vehicle) : reportOn(moment));
    // Until a command has arrived, its control is ahead of the moment.
    if (!session_.settled()) {
        return;
    }
    adapter_->setCurrentIndex(static_cast<int>(comingAdapter(moment)));
    if (vehicle) {
        pin_->setChecked(willBePinned(moment, *vehicle));
        pin_->setText(pin_->isChecked() ? "Pinned to real tier" : "Pin to real tier");
        handling_->display(*vehicle);
    }
}

}  // namespace backlot::ui
