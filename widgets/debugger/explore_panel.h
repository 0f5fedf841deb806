#pragma once

#include "core/replay/explore/explorer.h"
#include "widgets/editing/background.h"
#include "widgets/session/session.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace backlot::ui {

class OutcomeMatrix;

/// Sweeps the open scene, and shows the matrix as it fills. Its results outlast the replays that it opens.
class ExplorePanel : public QWidget {
public:
    explicit ExplorePanel(Session& session);

    /// Or stops, if it is under way.
    void start();
    bool busy() const { return planning_.progress() || exploring_.progress(); }

    /// A scene to open, with the frame and the ped that matter.
    Notifier<const Scene&, Frame, const std::string&> replayWanted;

private:
    struct Cells;

    void explore(std::shared_ptr<const explore::Plan> plan);
    void finish(Result<explore::Exploration> found);
    void refresh();

    Session& session_;
    std::shared_ptr<const explore::Plan> plan_;
    std::shared_ptr<Cells> cells_;
    explore::Exploration found_;
    QString trouble_;
    QPushButton* start_;
    QComboBox* every_;
    QComboBox* failures_;
    OutcomeMatrix* matrix_;
    QLabel* summary_;
    QTimer tick_;
    Background<Result<explore::Plan>> planning_;
    Background<Result<explore::Exploration>> exploring_;
};

}  // namespace backlot::ui
