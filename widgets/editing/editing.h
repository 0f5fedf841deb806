#pragma once

#include "core/editing/editor.h"
#include "core/editing/problems/problems.h"
#include "widgets/editing/background.h"
#include "widgets/session/session.h"

namespace backlot::ui {

struct Camera;

/// Ties the editor to the session: after each edit it has the run rebuilt, and then its problems found and
/// its questions of the navmesh answered, all on other threads.
class Editing {
public:
    explicit Editing(Session& session);

    edit::Editor& editor() { return editor_; }
    const edit::Editor& editor() const { return editor_; }

    const std::vector<edit::Problem>& problems() const { return problems_; }
    /// Whether they are those of the scene as it is now.
    bool problemsAreCurrent() const { return checked_ == editor_.document().snapshot(); }
    const edit::NavAnswer& navAnswer() const { return answer_; }
    /// Whether the run, the problems and the answer have all caught up with the edits.
    bool settled() const;

    /// Restarts the run with other traffic or an extra crowd. The scene does not change.
    void repopulate(const OpenRequest& request);

    /// With a tool in hand and the run at its start, an order goes into the scene's script.
    bool ordersEditTheScene() const;
    /// With the run at its start, tuning and a crowd's goal change the scene, whatever is in hand.
    bool crowdOrdersEditTheScene() const;
    /// Moves the orders that were given during the run into the script.
    void keepOrders();

    Notifier<> edited;  ///< Also when another scene has been opened.
    Notifier<> selected;
    Notifier<> toolChanged;
    Notifier<> problemsChanged;
    Notifier<> answered;
    Notifier<const std::string&> said;

    /// The scene's own vehicle or ped that the run shows under a pixel.
    std::optional<edit::ItemRef> actorAt(const Camera& camera, Vec2 pixel) const;

private:
    std::optional<edit::ItemRef> itemOf(EntityId entity) const;
    void onOpened();
    void catchUp();
    void rebuild();
    void askNavMesh();
    void selectActor();
    void followRunsSelection();

    Session& session_;
    edit::Editor editor_;
    OpenRequest population_;
    std::shared_ptr<const Scene> asked_;    ///< The last that a rebuild was started for.
    std::shared_ptr<const Scene> refused_;  ///< The last that could not be built.
    std::shared_ptr<const Scene> checked_;
    std::size_t keptOrders_ = 0;  ///< How many of the run's commands the script has taken over.
    bool justOpened_ = false;
    std::vector<edit::Problem> problems_;
    edit::NavAnswer answer_;
    Background<std::vector<edit::Problem>> checking_;
    Background<Result<edit::NavAnswer>> asking_;
};

}  // namespace backlot::ui
