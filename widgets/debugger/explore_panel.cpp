#include "widgets/debugger/explore_panel.h"

#include "core/replay/as_scene.h"
#include "widgets/debugger/outcome_matrix.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include <mutex>

namespace backlot::ui {

using explore::Outcome;

/// The workers fill them in.
struct ExplorePanel::Cells {
    std::mutex mutex;
    std::string outcomes;
};

ExplorePanel::ExplorePanel(Session& session)
    : session_(session),
      start_(makeButton("startExploring", "Explore",
                        "Sweep seeds, tiers, types, seats, starting poses and each fault")),
      every_(new QComboBox), failures_(new QComboBox), matrix_(new OutcomeMatrix),
      summary_(makeLabel("footer", 1)) {
    every_->setObjectName("faultsEvery");
    every_->addItem("Faults on each frame", 1);
    every_->addItem("On each fifth", 5);
    every_->addItem("Once a second", kFramesPerSecond);
    failures_->setObjectName("failures");
    failures_->setPlaceholderText("Open a shrunk failure");
    failures_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    summary_->setObjectName("exploreSummary");
    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(8, 6, 8, 4);
    tools->setSpacing(6);
    tools->addWidget(start_);
    tools->addWidget(every_);
    tools->addWidget(failures_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(tools);
    column->addWidget(matrix_);
    column->addWidget(summary_);

    connect(start_, &QPushButton::clicked, this, [this] { start(); });
    connect(failures_, &QComboBox::activated, this, [this](int index) {
        const explore::Case& one = plan_->cases[found_.results.failures[index].firstCase];
        const Scene& scene = found_.scenes[index];
        replayWanted(scene, one.fault == explore::Fault::None ? 0 : scene.setup.script.back().frame, one.ped);
    });
    matrix_->chosen.listen([this](std::size_t index) {
        const explore::Case& one = plan_->cases[index];
        replayWanted(plan_->sceneOf(one), one.command.frame, one.ped);
    });
    tick_.setInterval(std::chrono::milliseconds(200));
    tick_.callOnTimeout([this] { refresh(); });
    refresh();
}

void ExplorePanel::start() {
    if (busy() || !session_.isOpen()) {
        planning_.cancel();
        exploring_.cancel();
        refresh();
        return;
    }
    plan_.reset();
    trouble_.clear();
    found_ = {};
    failures_->clear();
    planning_.start(
        [scene = sceneOfRun(session_.moment(), *session_.document().scene),
         every = every_->currentData().toInt()](Progress& progress) {
            return makePlan(scene, explore::Sweep{.every = every}, progress);
        },
        [this](Result<explore::Plan> plan) {
            if (plan) {
                explore(std::make_shared<const explore::Plan>(std::move(*plan)));
            } else {
                finish(failure(plan.error()));
            }
        });
    tick_.start();
    refresh();
}

void ExplorePanel::explore(std::shared_ptr<const explore::Plan> plan) {
    plan_ = std::move(plan);
    cells_ = std::make_shared<Cells>();
    cells_->outcomes.assign(plan_->cases.size(), static_cast<char>(Outcome::NotRun));
    exploring_.start(
        [plan = plan_, cells = cells_](Progress& progress) {
            return explore::explore(*plan, {}, 0, progress, [&](std::size_t index, Outcome outcome) {
                const std::scoped_lock lock(cells->mutex);
                cells->outcomes[index] = static_cast<char>(outcome);
            });
        },
        [this](Result<explore::Exploration> found) { finish(std::move(found)); });
}

void ExplorePanel::finish(Result<explore::Exploration> found) {
    trouble_ = found ? QString() : qt(found.error().text());
    found_ = std::move(found).value_or(explore::Exploration());
    for (const explore::Failure& one : found_.results.failures) {
        failures_->addItem(qt(one.title + ": " + one.text));
    }
    refresh();
}

void ExplorePanel::refresh() {
    explore::Results results;
    if (plan_) {
        const std::scoped_lock lock(cells_->mutex);
        results.outcomes = cells_->outcomes;
    }
    const auto count = [&](Outcome outcome) { return grouped(results.count(outcome)); };
    QString text =
        busy() ? "Planning…" : "It runs the scene with each variation and fault, and shrinks what fails.";
    if (plan_) {
        const std::size_t left = results.count(Outcome::NotRun);
        text = count(Outcome::Passed) + " passed (green)  ·  " + count(Outcome::Diverted) +
               " diverted (sand)  ·  " + count(Outcome::Failed) + " failed (red)" +
               (left > 0 ? "  ·  " + grouped(left) + " not run" : (busy() ? "  ·  shrinking…" : ""));
    }
    summary_->setText(trouble_.isEmpty() ? text : trouble_);
    start_->setText(busy() ? "Stop" : "Explore");
    every_->setEnabled(!busy());
    failures_->setEnabled(failures_->count() > 0);
    matrix_->display(plan_, std::move(results.outcomes));
    if (!busy()) {
        tick_.stop();
    }
}

}  // namespace backlot::ui
