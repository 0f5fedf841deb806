#pragma once

#include "widgets/session/session.h"

#include <QElapsedTimer>
#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace backlot::ui {

class Viewport;

/// What to do next, the work under way, and how the run is doing.
class StatusBar : public QStatusBar {
public:
    StatusBar(Session& session, const Viewport& viewport);

    /// Shows a line for a few seconds in place of the hint.
    void say(const QString& text);

    /// While a vehicle is driven by hand, the hint lists the keys.
    void setDriven(EntityId entity);

    /// What the editor's tool does next; empty while none is in hand.
    void setToolHint(const QString& text);
    void setProblemCount(std::size_t count);

    Notifier<> warningsClicked;

private:
    QString hint() const;
    void showHint();
    void showWork();
    void showRun();
    void measure();

    Session& session_;
    const Viewport& viewport_;
    EntityId driven_;
    QString toolHint_;
    QLabel* hint_;
    QLabel* stage_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QToolButton* warnings_;
    QLabel* counts_;
    QLabel* history_;
    QLabel* speed_;
    QTimer saidTimer_;
    QTimer workTimer_;
    QTimer measureTimer_;
    QElapsedTimer sinceMeasured_;
    std::uint64_t paintedThen_ = 0;
    Frame frameThen_ = 0;
};

}  // namespace backlot::ui
