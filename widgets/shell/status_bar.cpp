#include "widgets/shell/status_bar.h"

#include "core/schema/snapshot.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/viewport.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

/// Work that ends sooner than this shows no progress, so that stepping does not flicker.
constexpr auto kWorkTick = 150ms;
constexpr auto kSaidFor = 8s;

QString bytesText(std::size_t bytes) {
    const double megabytes = static_cast<double>(bytes) / (1 << 20);
    return megabytes < 1000 ? QString::number(megabytes, 'f', megabytes < 10 ? 1 : 0) + " MB"
                            : QString::number(megabytes / 1024, 'g', 2) + " GB";
}

}  // namespace

StatusBar::StatusBar(Session& session, const Viewport& viewport)
    : session_(session), viewport_(viewport), hint_(makeLabel("hint")), stage_(new QLabel),
      progress_(new QProgressBar), cancel_(makeToolButton("close", "Cancel (Esc)")),
      warnings_(makeToolButton("warning", "Show the Problems panel")), counts_(new QLabel),
      history_(new QLabel), speed_(new QLabel("Paused")) {
    setSizeGripEnabled(false);
    hint_->setObjectName("hint");
    cancel_->setObjectName("cancelWork");
    cancel_->setText("Cancel");
    warnings_->setObjectName("warnings");
    warnings_->setIcon(icon("warning", kAttentionRole));
    progress_->setTextVisible(false);
    progress_->setFixedWidth(140);
    speed_->setToolTip("Frames drawn in a second, and simulated seconds in a real one");
    addWidget(hint_, 1);
    for (QToolButton* button : {cancel_, warnings_}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({16, 16});
    }
    for (QWidget* part :
         std::initializer_list<QWidget*>{stage_, progress_, cancel_, warnings_, counts_, history_, speed_}) {
        addPermanentWidget(part);
    }
    warnings_->hide();
    setMinimumHeight(28);

    connect(cancel_, &QToolButton::clicked, this, [this] { session_.cancelWork(); });
    connect(warnings_, &QToolButton::clicked, this, [this] { warningsClicked(); });
    saidTimer_.setSingleShot(true);
    saidTimer_.callOnTimeout([this] { showHint(); });
    workTimer_.callOnTimeout([this] { showWork(); });
    measureTimer_.callOnTimeout([this] { measure(); });
    session_.selectionChanged.listen([this] { showHint(); });
    session_.shown.listen([this] {
        showHint();
        if (!session_.playing()) {
            showRun();
        }
    });
    session_.stateChanged.listen([this] {
        if (!session_.work()) {
            showWork();
        } else if (!workTimer_.isActive()) {
            workTimer_.start(kWorkTick);
        }
        if (session_.playing() != measureTimer_.isActive()) {
            measure();
        }
    });
    showHint();
    showWork();
}

void StatusBar::say(const QString& text) {
    hint_->setText(text);
    saidTimer_.start(kSaidFor);
}

void StatusBar::setToolHint(const QString& text) {
    constexpr auto kTimeToRead = 2s;
    if (std::exchange(toolHint_, text) != text) {
        // The gesture that changed the hint may just have had something to say.
        if (saidTimer_.remainingTimeAsDuration() < kSaidFor - kTimeToRead) {
            saidTimer_.stop();
        }
        showHint();
    }
}

void StatusBar::setProblemCount(std::size_t count) {
    warnings_->setText(counted(count, "problem"));
    warnings_->setVisible(count > 0);
}

void StatusBar::setDriven(EntityId entity) {
    if (std::exchange(driven_, entity) != entity) {
        saidTimer_.stop();
        showHint();
    }
}

QString StatusBar::hint() const {
    if (driven_.kind() == EntityKind::Ped) {
        return "Walking " + qt(session_.assets().nameOf(driven_)) +
               (session_.playing() ? ":  W, A, S and D go up, left, down and right  ·  Shift runs"
                                   : ", paused:  Space plays on") +
               "  ·  Esc lets go";
    }
    if (driven_) {
        return "Driving " + qt(session_.assets().nameOf(driven_)) +
               (session_.playing()
                    ? ":  W goes  ·  S brakes, then reverses  ·  A and D steer  ·  B is the handbrake"
                    : ", paused:  Space plays on") +
               "  ·  Esc gives the wheel back";
    }
    if (!toolHint_.isEmpty()) {
        return toolHint_;
    }
    if (session_.isOpen() && !session_.playing() && !session_.moment().waiting.empty()) {
        return qt(waitingText(session_.moment())) + "  ·  Right arrow steps, Space plays";
    }
    if (session_.selected().kind() == EntityKind::Ped) {
        return "Right-click a vehicle to enter it, or the ground to walk there  ·  Ctrl+W walks it  ·  "
               "Ctrl+B shows its boarding";
    }
    return session_.selected().kind() == EntityKind::Vehicle
               ? "Right-click gives an order  ·  Ctrl+D drives  ·  F frames  ·  Shift+F follows  ·  P keeps "
                 "for comparing"
               : "Click selects  ·  Drag pans  ·  Wheel zooms  ·  Alt-drag orbits  ·  Space plays";
}

void StatusBar::showHint() {
    if (!saidTimer_.isActive()) {
        hint_->setText(hint());
    }
}

void StatusBar::showWork() {
    const Progress* work = session_.work();
    for (QWidget* part : std::initializer_list<QWidget*>{stage_, progress_, cancel_}) {
        part->setVisible(work != nullptr);
    }
    if (!work) {
        workTimer_.stop();
        return;
    }
    stage_->setText(QString(work->stage()) + "…");
    // Without a maximum, the bar shows only that work goes on.
    progress_->setMaximum(work->fraction() > 0 ? 100 : 0);
    progress_->setValue(static_cast<int>(work->fraction() * 100));
}

void StatusBar::showRun() {
    const Moment& moment = session_.moment();
    const auto vehicles = std::ranges::count_if(moment.world->vehicles,
                                                [](const Vehicle& vehicle) { return bool(vehicle.id); });
    const std::size_t peds = moment.assets->setup.peds.size();
    counts_->setText(counted(vehicles, "vehicle") + "  ·  " +
                     (peds > 0 ? counted(peds, "ped") + "  ·  " : "") +
                     counted(moment.world->crowd.size(), "unit"));

    const HistoryStats& history = moment.history;
    const QString every = qt(formatNumber(secondsOf(history.keyframeEvery), Unit::Seconds));
    const bool thinned = history.keyframeEvery > HistoryOptions().keyframeEvery;
    history_->setText((moment.recordingTo.empty() ? "" : "Recording  ·  ") + QString("History ") +
                      bytesText(history.bytes + history.otherBytes) + " of " + bytesText(history.budget) +
                      (thinned ? ", thinned to every " + every : ""));
    history_->setToolTip(counted(history.keyframes, "keyframe") + ", one every " + every +
                         ". When history is full it thins: every frame can still be reached, more slowly.");
}

void StatusBar::measure() {
    if (!session_.playing()) {
        speed_->setText("Paused");
        measureTimer_.stop();
        return;
    }
    const Frame frame = session_.moment().frame();
    if (measureTimer_.isActive()) {
        const double seconds = static_cast<double>(sinceMeasured_.elapsed()) / 1000;
        const auto painted = static_cast<double>(viewport_.framesPainted() - paintedThen_);
        speed_->setText(QString("%1 fps  ·  %2× real time")
                            .arg(painted / seconds, 0, 'f', 0)
                            .arg(secondsOf(frame - frameThen_) / seconds, 0, 'f', 1));
    } else {
        speed_->setText("Playing");
        measureTimer_.start(1s);
    }
    sinceMeasured_.start();
    paintedThen_ = viewport_.framesPainted();
    frameThen_ = frame;
    showRun();
}

}  // namespace backlot::ui
