#pragma once

#include "widgets/geometry/plot_mesh.h"
#include "widgets/session/session.h"
#include "widgets/viewport/camera_input.h"
#include "widgets/viewport/focus_handle.h"
#include "widgets/viewport/navmesh_view.h"
#include "widgets/viewport/overlay.h"

#include <QImage>
#include <QTimer>
#include <QWidget>

#include <set>

namespace backlot::ui {

class Backdrop;
class Canvas;
class Hud;
class NavMeshOverlay;
class WorldPainter;

/// The view of the world, with its camera and picking.
class Viewport : public QWidget {
public:
    explicit Viewport(Session& session);
    ~Viewport() override;

    const Camera& camera() const { return camera_; }
    /// All but its size, which is the widget's.
    void setCamera(Camera camera);
    void setPerspective(bool on);
    /// Frames the whole map if nothing is selected.
    void frameSelection();
    void frameMap();
    /// Brings the selection into view, if it is not.
    void revealSelection();

    bool following() const { return following_; }
    void setFollowing(bool on);
    bool showsGrid() const { return grid_; }
    void setShowsGrid(bool on);
    bool showsNavMesh() const { return navMesh_ != nullptr; }
    void setShowsNavMesh(bool on);
    /// Also turns the navmesh on.
    void setNavMeshView(const NavMeshView& view);
    void setHiddenLayers(LayerSet layers);
    /// While a tool has the mouse, the focus cannot be dragged, and its marker would hide what is being
    /// drawn.
    void setEditing(bool editing) { editing_ = editing; }
    bool shows(Overlay overlay) const { return overlays_.contains(overlay); }
    void setShows(Overlay overlay, bool on);
    UnitColouring colouring() const { return colouring_; }
    void setColouring(UnitColouring colouring);

    /// The next click gives a point on the ground instead of selecting.
    void askForPoint(const QString& prompt, std::function<void(Vec2)> onPoint);
    bool asksForPoint() const { return onPoint_ != nullptr; }
    /// Returns whether a point was being asked for, or the focus dragged.
    bool cancelPoint();

    /// Why there is no view; empty if there is one.
    const QString& openGlProblem() const { return openGlProblem_; }
    /// Does at once the baking and smoothing that otherwise happen bit by bit.
    void finishRendering();
    /// How many different frames of runs it has painted.
    std::uint64_t framesPainted() const { return framesPainted_; }

    Notifier<> modeChanged;
    Notifier<> finishing;                               ///< Whatever else is drawn late should catch up now.
    Notifier<Canvas&, const Projector&> canvasPainted;  ///< For overlays of very many small shapes.
    Notifier<QPainter&> worldPainted;                   ///< For drawing over the world, beneath the legends.
    Notifier<QPainter&, Hud&> hudPainted;               ///< The same, for what has a legend of its own.
    /// For the selection, at a global position, over a point of the ground and whatever stands there.
    Notifier<QPoint, Vec2, EntityId> menuWanted;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void onOpened();
    void follow();
    void changed();
    void click(const QMouseEvent& event);
    bool showsFocus() const;
    bool canGrabFocus(const QMouseEvent& event) const;

    // These are in viewport_painting.cpp.
    void prepareBackdrop();
    void refine();
    void paintWorld();
    void paintFocus(Hud& hud) const;
    void paintDoorVerdicts(Hud& hud) const;
    void paintBases(Hud& hud) const;
    void paintLegends(Hud& hud) const;
    void paintHud(Hud& hud) const;

    Session& session_;
    Camera camera_;
    CameraInput input_{camera_};
    FocusHandle focus_{session_, camera_};
    std::set<Overlay> overlays_;
    UnitColouring colouring_ = UnitColouring::Crowd;
    PlotMesh plots_;
    std::unique_ptr<Backdrop> backdrop_;  ///< Null without OpenGL.
    std::unique_ptr<WorldPainter> worldPainter_;
    std::unique_ptr<NavMeshOverlay> navMesh_;
    NavMeshView navMeshView_;
    LayerSet hidden_;
    QString openGlProblem_;
    QImage image_;
    QTimer refineTimer_;
    QTimer flyTimer_;
    QTimer bakeTimer_;
    bool following_ = false;
    bool editing_ = false;
    bool grid_ = true;
    QString prompt_;
    std::function<void(Vec2)> onPoint_;
    Frame lastPainted_ = -1;
    std::uint64_t framesPainted_ = 0;
};

}  // namespace backlot::ui
