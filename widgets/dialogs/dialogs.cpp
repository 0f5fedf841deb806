#include "widgets/dialogs/dialogs.h"

#include "core/formats/open.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

namespace backlot::ui {
namespace {

constexpr int kLatestFrame = 24 * 3600 * kFramesPerSecond;

/// A dialog of labelled rows, which deletes itself when it closes.
class Form : public QDialog {
public:
    Form(QWidget& window, const QString& title) : QDialog(&window), rows_(new QFormLayout(this)) {
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        rows_->setContentsMargins(18, 16, 18, 14);
        rows_->setHorizontalSpacing(24);
        rows_->setVerticalSpacing(9);
        rows_->setSizeConstraint(QLayout::SetFixedSize);
    }

    void addText(const QString& label, const QString& text) {
        auto* note = new QLabel(text);
        note->setProperty("role", "note");
        label.isEmpty() ? rows_->addRow(note) : rows_->addRow(label, note);
    }

    QSpinBox* addNumber(const QString& label, int value, int most, int step) {
        auto* number = new QSpinBox;
        number->setRange(0, most);
        number->setValue(value);
        number->setSingleStep(step);
        number->selectAll();
        rows_->addRow(label, number);
        return number;
    }

    void addEntry(const TextQuestion& question, std::function<Result<>(const std::string&)> accept) {
        auto* entry = new QLineEdit(question.text);
        QLabel* refusal = makeLabel("fault", 2);
        entry->setObjectName("answer");
        entry->setMinimumWidth(380);
        entry->selectAll();
        refusal->setObjectName("refusal");
        rows_->addRow(question.label, entry);
        addText({}, question.note);
        rows_->addRow(refusal);
        refusal->hide();
        mayAccept_ = [entry, refusal, accept = std::move(accept)] {
            const Result<> taken = accept(entry->text().trimmed().toStdString());
            refusal->setText(taken ? QString() : qt(taken.error().cause));
            refusal->setVisible(!taken);
            return taken.has_value();
        };
    }

    void accept() override {
        if (!mayAccept_ || mayAccept_()) {
            QDialog::accept();
        }
    }

    /// Without `onAccepted`, its one button only closes it.
    void finish(const QString& verb, const std::function<void()>& onAccepted = {}) {
        auto* buttons = new QDialogButtonBox;
        buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
        if (onAccepted) {
            buttons->addButton("Cancel", QDialogButtonBox::RejectRole);
            connect(this, &QDialog::accepted, onAccepted);
        }
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        rows_->addRow(buttons);
        open();
    }

private:
    QFormLayout* rows_;
    std::function<bool()> mayAccept_;
};

}  // namespace

void askForFile(QWidget& window, const std::filesystem::path& folder,
                std::function<void(std::filesystem::path)> onFile, FileChoice choice) {
    const bool any = choice == FileChoice::Any;
    QStringList patterns;
    for (const std::string& extension : any ? openableExtensions() : roadMapExtensions()) {
        patterns << "*" + qt(extension);
    }
    const QString kinds = any ? "Scenes, maps and recordings" : "OpenStreetMap, OpenDRIVE and SUMO";
    auto* dialog =
        new QFileDialog(&window, any ? "Open a Scene, a Map or a Recording" : "Import a Road Map",
                        qt(folder.string()), kinds + " (" + patterns.join(' ') + ");;All files (*)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected,
                     [onFile = std::move(onFile)](const QString& file) { onFile(file.toStdString()); });
    dialog->open();
}

void askWhereToSave(QWidget& window, const QString& title, const std::filesystem::path& suggested,
                    const QString& filters, std::function<void(const std::filesystem::path&)> onFile) {
    auto* dialog = new QFileDialog(&window, title, qt(suggested.string()), filters);
    const auto useEnding = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1).section(')', 0, 0));
    };
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    useEnding(filters);
    QObject::connect(dialog, &QFileDialog::filterSelected, useEnding);
    QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                     [onFile = std::move(onFile)](const QString& file) { onFile(file.toStdString()); });
    dialog->open();
}

void askForText(QWidget& window, const TextQuestion& question,
                std::function<Result<>(const std::string&)> accept) {
    auto* form = new Form(window, question.title);
    form->addEntry(question, std::move(accept));
    form->finish(question.verb, [] {});
}

void askToGoOn(QWidget& window, const QString& title, const QString& text, const QString& verb,
               const std::function<void()>& goOn) {
    auto* form = new Form(window, title);
    form->addText({}, text);
    form->finish(verb, goOn);
}

void askForFrame(QWidget& window, Frame current, std::function<void(Frame)> onFrame) {
    auto* form = new Form(window, "Go to Frame");
    const QSpinBox* frame = form->addNumber("Frame", current, kLatestFrame, kFramesPerSecond);
    form->addText({}, QString("There are %1 frames in a second.").arg(kFramesPerSecond));
    form->finish("Go", [frame, onFrame = std::move(onFrame)] { onFrame(frame->value()); });
}

void askForPopulation(QWidget& window, OpenRequest current, std::function<void(OpenRequest)> onRequest) {
    auto* form = new Form(window, "Traffic and Crowd");
    form->addText({}, "The run starts again with these. The file is not changed.");
    const QSpinBox* traffic =
        form->addNumber("Ambient vehicles", current.traffic.value_or(0), kMostAddedTraffic, 100);
    const QSpinBox* crowd = form->addNumber("Units in an extra crowd", current.crowd, kMostAddedUnits, 1000);
    form->finish("Restart",
                 [traffic, crowd, file = std::move(current.file), onRequest = std::move(onRequest)] {
                     onRequest({file, traffic->value(), crowd->value()});
                 });
}

void showOpenError(QWidget& window, const Error& error) {
    auto* box = new QMessageBox(&window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("Cannot Open the File");
    box->setIconPixmap(icon("warning", kAttentionRole).pixmap(36));
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    const QString name = qt(std::filesystem::path(error.file).filename().string());
    box->setText(name + " could not be opened.\n\n" + qt(error.text()));
    box->addButton("Close", QMessageBox::AcceptRole);
    box->open();
}

void showControls(QWidget& window) {
    auto* form = new Form(window, "Mouse Controls");
    form->addText("Click", "Select a vehicle, a unit, a building or a junction");
    form->addText("Double-click", "Frame it");
    form->addText("Right-click", "Give it an order");
    form->addText("Wheel", "Zoom at the cursor");
    form->addText("Drag or middle-drag", "Pan");
    form->addText("With a tool in hand", "The left button is the tool's; the status line says what it does");
    form->addText("Drag the focus", "Move the point about which the tiers lie");
    form->addText("Drag the head of a pin", "Move a crowd's goal");
    form->addText("Alt-drag", "Orbit");
    form->addText("Right-drag", "Look round; W, A, S and D fly, E rises, Q sinks, Shift hurries");
    form->finish("Close");
}

}  // namespace backlot::ui
