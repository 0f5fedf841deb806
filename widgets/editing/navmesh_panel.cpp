#include "widgets/editing/navmesh_panel.h"

#include "core/editing/item_properties.h"
#include "core/map/level/level_navmesh.h"
#include "widgets/editing/property_form.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

QString bakeWholeMap(const Assets& assets, NavProfile profile, Progress& progress) {
    QElapsedTimer clock;
    clock.start();
    const Workers workers;
    const nav::NavMesh& mesh = assets.level->navMesh(profile, workers);
    const std::vector<nav::TileKey> keys = mesh.tilesIn({Vec2(-kInfinity), Vec2(kInfinity)});
    const auto report = [&](double fraction) {
        progress.report("Baking", fraction);
        return !progress.cancelled();
    };
    try {
        mesh.bake(keys, assets.level->pathOptions(workers).parallel, report);
    } catch (const std::runtime_error& tooIntricate) {
        return QString("Not baked: ") + tooIntricate.what();
    }
    return QString("%1 in %2 s; %3 were cached")
        .arg(counted(keys.size(), "tile"))
        .arg(static_cast<double>(clock.elapsed()) / 1000, 0, 'f', 1)
        .arg(grouped(mesh.counts().fromCache));
}

}  // namespace

NavmeshPanel::NavmeshPanel(Editing& editing, Viewport& viewport)
    : editing_(editing), viewport_(viewport),
      profile_(makeChoice("profile", "Whom the navmesh is for", keysOf<NavProfile>())),
      stage_(makeChoice("stage", "Which stage of the bake to show", keysOf<NavStage>())),
      bake_(new QPushButton), progress_(new QProgressBar), baked_(makeLabel("note")),
      answer_(makeLabel("footer")), form_(new PropertyForm) {
    bake_->setObjectName("bake");
    bake_->setProperty("role", "compact");
    bake_->setFocusPolicy(Qt::TabFocus);
    bake_->setToolTip(
        "Bakes the whole map on every core. Without this, each tile is baked when it is first needed");
    baked_->setObjectName("baked");
    baked_->setWordWrap(true);
    answer_->setObjectName("navAnswer");
    answer_->setWordWrap(true);
    progress_->setTextVisible(false);
    auto* top = new QGridLayout;
    top->setContentsMargins(10, 8, 10, 0);
    top->setVerticalSpacing(4);
    top->setColumnMinimumWidth(0, 114);
    top->setColumnStretch(1, 1);
    top->addWidget(makeCaption("Profile"), 0, 0);
    top->addWidget(profile_, 0, 1);
    top->addWidget(makeCaption("Stage on show"), 1, 0);
    top->addWidget(stage_, 1, 1);
    top->addWidget(bake_, 2, 0);
    top->addWidget(progress_, 2, 1);
    top->addWidget(baked_, 2, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(top);
    column->addWidget(form_, 1);
    column->addWidget(answer_);

    connect(profile_, &QComboBox::activated, this, [this] {
        edit::NavQuestion question = editing_.editor().question();
        question.profile = profile();
        editing_.editor().ask(question);
        stopBaking({});
        showSettings();
        showOverlay();
    });
    connect(stage_, &QComboBox::activated, this, [this] { showOverlay(); });
    connect(bake_, &QPushButton::clicked, this,
            [this] { baking_.progress() ? stopBaking("Cancelled; what was baked is kept") : bake(); });
    progressTimer_.callOnTimeout(
        [this] { progress_->setValue(static_cast<int>(baking_.progress()->fraction() * 100)); });
    form_->entered.listen([this] { viewport_.setFocus(); });
    editing_.edited.listen([this] {
        stopBaking({});
        showSettings();
    });
    editing_.answered.listen([this] {
        const std::string text = editing_.navAnswer().text();
        answer_->setText(text.empty() ? "The tools Test Path and Why No Navmesh give their answers here."
                                      : qt(text));
    });
    stopBaking({});
}

NavProfile NavmeshPanel::profile() const {
    return static_cast<NavProfile>(profile_->currentIndex());
}

void NavmeshPanel::showSettings() {
    form_->display(edit::navmeshProperties(editing_.editor(), profile()));
}

void NavmeshPanel::showOverlay() {
    if (editing_.editor().assets()) {
        viewport_.setNavMeshView({profile(), static_cast<NavStage>(stage_->currentIndex())});
    }
}

void NavmeshPanel::bake() {
    const std::shared_ptr<const Assets> assets = editing_.editor().assets();
    if (!assets) {
        return;
    }
    showOverlay();
    baking_.start([assets, profile = profile()](
                      Progress& progress) { return bakeWholeMap(*assets, profile, progress); },
                  [this](const QString& outcome) { stopBaking(outcome); });
    bake_->setText("Cancel");
    baked_->hide();
    progress_->setValue(0);
    progress_->show();
    progressTimer_.start(100ms);
}

void NavmeshPanel::stopBaking(const QString& outcome) {
    baking_.cancel();
    progressTimer_.stop();
    progress_->hide();
    bake_->setText("Bake All");
    baked_->setText(outcome);
    baked_->show();
}

}  // namespace backlot::ui
