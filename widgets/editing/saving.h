#pragma once

#include "widgets/editing/autosave.h"
#include "widgets/editing/editing.h"

#include <QPointer>
#include <QTimer>

class QMessageBox;
class QWidget;

namespace backlot::ui {

/// Sees that no work is lost: saving, autosaving and recovering, and the questions that go with them. Each
/// member that may ask one returns at once.
class Saving {
public:
    /// Unless it is `attended`, it neither autosaves nor asks.
    Saving(QWidget& window, Session& session, Editing& editing, bool attended);

    /// Empty for a scene that has never been saved.
    const std::filesystem::path& file() const { return store_.file(); }
    /// What would open that file again.
    OpenRequest request() const;

    /// `then` is called if the scene ends up saved.
    void save(const std::function<void()>& then = [] {});
    void saveAs(const std::function<void()>& then = [] {});

    /// Stores a value that has been typed without Enter.
    void finishTyping();

    /// Calls `leave` once any changes have been saved or given up.
    void confirmLeaving(const std::function<void()>& leave);
    /// When the window closes for good.
    void close() { autosave_.restart({}); }

    /// Offers the work that a crash left behind, whatever file it belongs to.
    void offerLeftovers();

    Notifier<> saved;

private:
    struct Answer {
        QString text;
        std::function<void()> run;
    };

    /// The first answer is the default, and `safest` is the one that Esc gives.
    void ask(const QString& title, const QString& text, std::vector<Answer> answers, std::size_t safest);
    void onOpened();
    void offer(const std::vector<Leftover>& leftovers);
    void write(const std::filesystem::path& to, const std::function<void()>& then);
    void autosave();
    void report(const Result<>& autosaved);
    void watchDisk();
    void showTitle();
    QString name() const;
    edit::Document& document() const { return editing_.editor().document(); }

    QWidget& window_;
    Session& session_;
    Editing& editing_;
    bool attended_;
    edit::SceneStore store_;
    Autosave autosave_;
    QTimer autosaveTimer_;
    QTimer diskTimer_;
    QPointer<QMessageBox> question_;
};

}  // namespace backlot::ui
