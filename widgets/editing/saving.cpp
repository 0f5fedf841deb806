#include "widgets/editing/saving.h"

#include "core/scene/scene_file.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/known_files.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace backlot::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kAutosaveAfter = 2s;
constexpr auto kLookAtDiskEvery = 1s;

QString nameOf(const fs::path& file) {
    return file.empty() ? "Untitled" : qt(file.filename().string());
}

}  // namespace

Saving::Saving(QWidget& window, Session& session, Editing& editing, bool attended)
    : window_(window), session_(session), editing_(editing), attended_(attended) {
    autosaveTimer_.setSingleShot(true);
    autosaveTimer_.callOnTimeout([this] { autosave(); });
    diskTimer_.callOnTimeout([this] {
        report(autosave_.poll());
        watchDisk();
    });
    session_.opened.listen([this] { onOpened(); });
    editing_.edited.listen([this] {
        showTitle();
        // It is not restarted, or steady work would put it off for ever.
        if (attended_ && !autosaveTimer_.isActive()) {
            autosaveTimer_.start(kAutosaveAfter);
        }
    });
    if (attended_) {
        diskTimer_.start(kLookAtDiskEvery);
    }
}

void Saving::onOpened() {
    const Document& opened = session_.document();
    if (opened.rebuilt) {
        return;
    }
    store_ = opened.store;
    showTitle();
    if (!opened.request.recovery.empty()) {
        autosave_.adopt({opened.request.recovery, file()});
        editing_.said("Recovered the unsaved work. Save to keep it.");
        return;
    }
    autosave_.restart(file());
    if (!file().empty()) {
        offer(findLeftovers(file()));
    }
}

OpenRequest Saving::request() const {
    OpenRequest again = session_.document().request;
    again.file = file();
    again.recovery.clear();
    return again;
}

QString Saving::name() const {
    return nameOf(file());
}

void Saving::showTitle() {
    window_.setWindowTitle(name().replace("[*]", "[*][*]") + "[*] – Backlot");
    window_.setWindowModified(document().modified());
}

void Saving::ask(const QString& title, const QString& text, std::vector<Answer> answers, std::size_t safest) {
    auto* box = new QMessageBox(&window_);
    question_ = box;
    box->setObjectName("question");
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setIconPixmap(icon("warning", kAttentionRole).pixmap(36));
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    std::vector<QAbstractButton*> buttons;
    buttons.reserve(answers.size());
    for (const Answer& answer : answers) {
        buttons.push_back(box->addButton(answer.text, QMessageBox::ActionRole));
    }
    box->setDefaultButton(static_cast<QPushButton*>(buttons[0]));
    box->setEscapeButton(buttons[safest]);
    QObject::connect(
        box, &QDialog::finished, &window_, [this, box, buttons, safest, answers = std::move(answers)] {
            const std::size_t chosen = std::ranges::find(buttons, box->clickedButton()) - buttons.begin();
            question_ = nullptr;
            if (const auto& run = answers[chosen < answers.size() ? chosen : safest].run) {
                run();
            }
        });
    box->open();
}

void Saving::offerLeftovers() {
    offer(findLeftovers());
}

void Saving::offer(const std::vector<Leftover>& leftovers) {
    if (leftovers.empty() || !attended_ || question_) {
        return;
    }
    const Leftover& leftover = leftovers.front();
    const QDateTime when = QFileInfo(qt(leftover.autosave.string())).lastModified();
    const auto recover = [this, leftover] {
        session_.open({.file = leftover.file, .recovery = leftover.autosave});
    };
    std::vector<Answer> answers{{"Recover", recover}, {"Discard Them", [leftover] { discard(leftover); }}};
    // Those of the open file cannot wait, since its next autosave would replace them.
    const bool canWait = file().empty() || findLeftovers(file()).empty();
    if (canWait) {
        answers.push_back({"Not Now", {}});
    }
    ask("Recover Unsaved Work",
        QString("Backlot stopped with unsaved changes to %1.\n\nThey were last autosaved on %2.")
            .arg(nameOf(leftover.file), when.toString("d MMMM yyyy 'at' HH:mm")),
        std::move(answers), canWait ? 2 : 0);
}

void Saving::autosave() {
    if (!document().modified()) {
        autosave_.restart(file());
    } else {
        report(autosave_.write(document().snapshot()));
    }
}

void Saving::report(const Result<>& autosaved) {
    if (!autosaved) {
        editing_.said("Autosave failed: " + autosaved.error().text());
    }
}

void Saving::watchDisk() {
    if (question_ || !session_.isOpen() || session_.loading() || !store_.changedOnDisk()) {
        return;
    }
    const auto keep = [this] {
        store_.acknowledge();
        document().markUnsaved();
        editing_.edited();
    };
    std::error_code ignored;
    if (!fs::exists(file(), ignored)) {
        keep();
        editing_.said(name().toStdString() + " is no longer on disk. Save writes it again.");
        return;
    }
    // What is open is kept until the new file has proved readable.
    const auto reload = [this, keep] {
        keep();
        session_.open(request());
    };
    // It comes unasked, so a key that was meant for the window must lose nothing.
    const QString news = name() + " was changed by another program.";
    if (document().modified()) {
        ask("The File Has Changed", news + "\n\nReloading it drops your own unsaved changes.",
            {{"Keep Mine", keep}, {"Reload", reload}}, 0);
    } else {
        ask("The File Has Changed", news, {{"Reload", reload}, {"Keep Mine", keep}}, 1);
    }
}

void Saving::finishTyping() {
    if (auto* field = qobject_cast<QLineEdit*>(window_.focusWidget()); field && field->isModified()) {
        Q_EMIT field->editingFinished();
    }
}

void Saving::save(const std::function<void()>& then) {
    finishTyping();
    const auto overwrite = [this, then] { write(file(), then); };
    const auto elsewhere = [this, then] { saveAs(then); };
    if (!store_.canSaveInPlace()) {
        elsewhere();
    } else if (store_.changedOnDisk()) {
        ask("The File Has Changed",
            name() + " was changed by another program. Saving would replace those changes.",
            {{"Save As…", elsewhere}, {"Replace", overwrite}, {"Cancel", {}}}, 2);
    } else if (store_.hasComments() && document().modified()) {
        ask("The File Has Comments", name() + " has comments, and a save drops them.",
            {{"Save As…", elsewhere}, {"Save Without Them", overwrite}, {"Cancel", {}}}, 2);
    } else {
        overwrite();
    }
}

void Saving::saveAs(const std::function<void()>& then) {
    finishTyping();
    const QString stem = file().empty() ? "untitled" : name().section('.', 0, 0);
    const fs::path suggested = file().parent_path() / (stem.toStdString() + std::string(kSceneExtension));
    askWhereToSave(window_, "Save the Scene", suggested, "Scenes (*.scene.json)",
                   [this, then](const fs::path& chosen) { write(chosen, then); });
}

void Saving::write(const fs::path& to, const std::function<void()>& then) {
    const Result<bool> written = store_.save(document(), to);
    if (!written) {
        ask("Cannot Save",
            qt(written.error().text()) + "\n\nThe old file is as it was, and your changes are still open.",
            {{"Save As…", [this, then] { saveAs(then); }}, {"Close", {}}}, 1);
        return;
    }
    autosave_.restart(file());
    showTitle();
    saved();
    if (attended_) {
        addRecentFile(file());
    }
    editing_.said(*written ? "Saved " + file().string() + "."
                           : name().toStdString() + " has no changes to save.");
    then();
}

void Saving::confirmLeaving(const std::function<void()>& leave) {
    finishTyping();
    if (!attended_ || !document().modified()) {
        leave();
        return;
    }
    ask("Unsaved Changes", name() + " has unsaved changes.",
        {{"Save", [this, leave] { save(leave); }}, {"Discard", leave}, {"Cancel", {}}}, 2);
}

}  // namespace backlot::ui
