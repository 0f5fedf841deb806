#include "widgets/seam/handling_editor.h"

#include "core/physics/preview.h"
#include "core/world/inspect.h"
#include "core/world/vehicle_orders.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStyle>

namespace backlot::ui {
namespace {

struct Setting {
    const char* name;
    const char* label;
    const char* unit;
    float Handling::*stored;
    std::optional<double> Command::*asked;
};

static_assert(kFullThrottle == 5 && kFullBrake == 8, "the units beside the fields name these");
constexpr Setting kSettings[] = {
    {"mass", "Mass", "kg", &Handling::mass, &Command::mass},
    {"traction", "Traction", "× 5 m/s²", &Handling::traction, &Command::traction},
    {"lock", "Lock", "°", &Handling::lock, &Command::lock},
    {"brakeForce", "Brake force", "× 8 m/s²", &Handling::brakeForce, &Command::brakeForce}};

}  // namespace

HandlingEditor::HandlingEditor(Session& session) : session_(session) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(4);
    grid->setColumnMinimumWidth(0, kControlLabelWidth);
    grid->setColumnMinimumWidth(2, 24);
    for (int index = 0; index < std::ssize(fields_); ++index) {
        const Setting& setting = kSettings[index];
        Field& field = fields_[index] = {new QLineEdit, makeLabel("fault")};
        field.box->setObjectName(setting.name);
        field.box->setAccessibleName(setting.label);
        field.box->setPlaceholderText("missing");
        field.box->setAlignment(Qt::AlignRight);
        field.box->installEventFilter(this);
        field.refusal->setObjectName(QString(setting.name) + "Refusal");
        field.refusal->setWordWrap(true);

        // Two fields in a row, and beneath it a row for the refusal of each.
        const int row = index / 2 * 3;
        const int column = index % 2 * 3;
        grid->addWidget(makeCaption(setting.label), row, column);
        grid->addWidget(field.box, row, column + 1);
        grid->addWidget(makeCaption(setting.unit), row, column + 2);
        grid->addWidget(field.refusal, row + 1 + index % 2, 0, 1, 6);
        field.refusal->hide();
        connect(field.box, &QLineEdit::editingFinished, this, [this, index] { commit(index); });
    }
}

void HandlingEditor::display(const Vehicle& vehicle) {
    const Handling handling = comingHandling(session_.moment(), vehicle);
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        QLineEdit& box = *fields_[index].box;
        const QString text = handling.status() == HandlingStatus::Missing
                                 ? QString()
                                 : QString::number(handling.*kSettings[index].stored);
        if (!box.isModified() && fields_[index].refusal->isHidden() && box.text() != text) {
            box.setText(text);
        }
    }
}

void HandlingEditor::forgetRefusals() {
    for (const Field& field : fields_) {
        field.box->setModified(false);
        setRefusal(field, {});
    }
}

void HandlingEditor::setRefusal(const Field& field, const QString& reason) {
    field.refusal->setText(reason);
    field.refusal->setVisible(!reason.isEmpty());
    field.box->setProperty("refused", !reason.isEmpty());
    field.box->style()->polish(field.box);
}

void HandlingEditor::commit(std::size_t index) {
    const Field& field = fields_[index];
    const Vehicle* vehicle = session_.selectedVehicle();
    if (!field.box->isModified() || !vehicle) {
        return;
    }
    field.box->setModified(false);
    bool isNumber = false;
    const double number = field.box->text().toLower().toDouble(&isNumber);
    if (!isNumber) {
        setRefusal(field, QString("%1 must be a number. Nothing was stored.").arg(kSettings[index].label));
        return;
    }
    const Assets& assets = session_.assets();
    Command command{.actor = assets.nameOf(vehicle->id), .action = Action::SetHandling};
    command.*kSettings[index].asked = number;
    const Because refusal =
        refusalOf(askedHandling(vehicle->handling, assets.setup.vehicleTypes[vehicle->type], command));
    setRefusal(field, refusal.reason == Why::None
                          ? QString()
                          : qt(sentenceOf(assets, {.who = vehicle->id, .because = refusal})) +
                                ". Nothing was stored.");
    // A refused one is given too, so that the run records the refusal.
    session_.apply(std::move(command));
}

// The window's Esc moves the focus away, which would commit what was typed.
bool HandlingEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        forgetRefusals();
        if (const Vehicle* vehicle = session_.selectedVehicle()) {
            display(*vehicle);
        }
    }
    return false;
}

}  // namespace backlot::ui
