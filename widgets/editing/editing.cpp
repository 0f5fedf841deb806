#include "widgets/editing/editing.h"

#include "core/editing/commands.h"
#include "core/editing/crowd_orders.h"
#include "widgets/viewport/picking.h"

namespace backlot::ui {

Editing::Editing(Session& session) : session_(session) {
    editor_.on.edited = [this] {
        rebuild();
        edited();
        problemsChanged();
    };
    editor_.on.selected = [this] {
        selectActor();
        selected();
    };
    editor_.on.toolChanged = [this] { toolChanged(); };
    editor_.on.probed = [this] { askNavMesh(); };
    editor_.on.said = [this](const std::string& text) { said(text); };

    session_.opened.listen([this] { onOpened(); });
    session_.selectionChanged.listen([this] { followRunsSelection(); });
    session_.stateChanged.listen([this] { catchUp(); });
    session_.rebuildFailed.listen([this](const Error& error) {
        checking_.cancel();
        checked_ = refused_ = editor_.document().snapshot();
        problems_ = {{"cannot_run",
                      edit::Severity::Error,
                      {session_.assets().focus, 0},
                      "the run on show is of an earlier state, because " +
                          Error{{}, error.place, error.cause}.text()}};
        problemsChanged();
    });
    session_.divert = [this](const Command& command) {
        if (crowdOrdersEditTheScene() && edit::setCrowdsOutBy(editor_, command)) {
            said("The run is at its start, so that is now part of the scene.");
            return true;
        }
        if (!ordersEditTheScene() || command.action == Action::Drive || command.action == Action::Release) {
            return false;
        }
        edit::addOrders(editor_, {&command, 1});
        said("The run is at its start, so the order is now part of the scene.");
        return true;
    };
}

void Editing::onOpened() {
    const Document& document = session_.document();
    if (!document.rebuilt) {
        population_ = document.request;
        problems_.clear();
        editor_.open(document.scene);
        if (!document.request.recovery.empty()) {
            editor_.document().markUnsaved();
        }
        edited();
    }
    keptOrders_ = 0;
    justOpened_ = true;
    const std::shared_ptr<const Assets> assets = session_.moment().assets;
    editor_.setAssets(assets);
    checking_.start([assets, scene = document.scene](
                        Progress& progress) { return edit::findProblems(*scene, *assets, progress); },
                    [this, scene = document.scene](std::vector<edit::Problem> found) {
                        problems_ = std::move(found);
                        checked_ = scene;
                        problemsChanged();
                    });
    askNavMesh();
    problemsChanged();
}

void Editing::rebuild() {
    asked_ = editor_.document().snapshot();
    // A count that the designer has just typed must win over one from the command line.
    if (asked_->setup.trafficCount != session_.document().scene->setup.trafficCount) {
        population_.traffic.reset();
    }
    session_.rebuild(asked_, population_, keptOrders_);
}

// A rebuild may have been cancelled, or displaced by a file that then failed to open.
void Editing::catchUp() {
    const std::shared_ptr<const Scene>& latest = editor_.document().snapshot();
    if (!session_.isOpen() || session_.loading() || session_.document().scene == latest ||
        refused_ == latest) {
        return;
    }
    if (std::exchange(asked_, nullptr) == latest) {
        said("The run starts again from frame 0, with the edit.");
        session_.seek(0);
    } else {
        rebuild();
    }
}

void Editing::repopulate(const OpenRequest& request) {
    population_ = request;
    session_.seek(0);
    rebuild();
    session_.setPlaying(true);
}

void Editing::askNavMesh() {
    asking_.cancel();
    const edit::NavQuestion question = editor_.question();
    if (!editor_.assets() || (!question.why && !question.to)) {
        answer_ = {};
        answered();
        return;
    }
    asking_.start([assets = editor_.assets(),
                   question](Progress& progress) { return edit::answer(*assets, question, progress); },
                  [this](Result<edit::NavAnswer> found) {
                      const std::string before =
                          std::exchange(answer_, found.value_or(edit::NavAnswer())).text();
                      // It is asked again after each edit, which may have had something to say itself.
                      if (!found || answer_.text() != before) {
                          said(found ? answer_.text() : found.error().text());
                      }
                      answered();
                  });
}

// The order actions work on the run's selection.
void Editing::selectActor() {
    const edit::Selection& selection = editor_.selection();
    if (editor_.tool() && session_.isOpen()) {
        const bool one = selection.size() == 1 && edit::isActor(selection.begin()->kind) &&
                         selection.begin()->kind != edit::ItemKind::Crowd;
        session_.select(one ? session_.assets().idOf(selection.begin()->id).value_or(EntityId())
                            : EntityId());
    }
}

void Editing::followRunsSelection() {
    if (std::exchange(justOpened_, false)) {
        // What has just been placed or renamed is only now a part of the run.
        return editor_.selection().empty() ? void() : selectActor();
    }
    if (const std::optional<edit::ItemRef> item =
            editor_.tool() ? itemOf(session_.selected()) : std::nullopt) {
        editor_.select({*item});
    }
}

std::optional<edit::ItemRef> Editing::itemOf(EntityId entity) const {
    if (entity.kind() != EntityKind::Vehicle && entity.kind() != EntityKind::Ped) {
        return std::nullopt;
    }
    const edit::ItemRef ref{entity.kind() == EntityKind::Ped ? edit::ItemKind::Ped : edit::ItemKind::Vehicle,
                            session_.assets().nameOf(entity)};
    return editor_.index().find(ref) ? std::optional(ref) : std::nullopt;
}

std::optional<edit::ItemRef> Editing::actorAt(const Camera& camera, Vec2 pixel) const {
    // At the start they stand where the scene has them, and the editor's own picking knows best.
    return session_.moment().frame() == 0
               ? std::nullopt
               : itemOf(pick(session_.assets(), *session_.moment().world, camera, pixel));
}

bool Editing::settled() const {
    return session_.settled() && !checking_.progress() && !asking_.progress();
}

bool Editing::ordersEditTheScene() const {
    return editor_.tool() && !session_.playing() && session_.goal() == 0;
}

// Whoever only looks into a recording does not mean to edit it.
bool Editing::crowdOrdersEditTheScene() const {
    return (editor_.tool() || !session_.moment().recording) && !session_.playing() && session_.goal() == 0;
}

void Editing::keepOrders() {
    const std::shared_ptr<const std::vector<Command>> given = session_.moment().commands;
    const std::size_t first = std::exchange(keptOrders_, given->size());
    edit::addOrders(editor_, std::span(*given).subspan(std::min(first, given->size())));
}

}  // namespace backlot::ui
