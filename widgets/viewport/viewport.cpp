#include "widgets/viewport/viewport.h"

#include "core/world/inspect.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/backdrop.h"
#include "widgets/viewport/navmesh_overlay.h"
#include "widgets/viewport/picking.h"
#include "widgets/viewport/world_painter.h"

#include <QGuiApplication>
#include <QMouseEvent>

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

/// Metres shown round a scene's focus and crowds at first, and round a framed entity.
constexpr double kFocusMargin = 90;
constexpr double kFramingMargin = 28;
constexpr double kFramingMarginOfPed = 7;

/// A moving vehicle is hard to hit, so a miss keeps the selection. A ped is kept to be sent there, and so is
/// anything else that moves when a building is clicked.
bool outlastsRightClick(EntityId selected, EntityId picked) {
    if (picked.kind() == EntityKind::Building) {
        return selected && !selected.isFixed();
    }
    return !picked || (selected.kind() == EntityKind::Ped && picked.kind() != EntityKind::Ped);
}

}  // namespace

Viewport::Viewport(Session& session) : session_(session) {
    setObjectName("viewport");
    setAccessibleName("Viewport");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    if (auto renderer = LevelRenderer::create()) {
        backdrop_ = std::make_unique<Backdrop>(std::move(*renderer));
    } else {
        openGlProblem_ = qt(renderer.error().cause);
    }

    refineTimer_.setSingleShot(true);
    refineTimer_.callOnTimeout([this] { refine(); });
    bakeTimer_.setSingleShot(true);
    bakeTimer_.callOnTimeout([this] { update(); });
    flyTimer_.callOnTimeout([this] {
        if (input_.fly(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier))) {
            setFollowing(false);
        }
    });
    session_.opened.listen([this] { onOpened(); });
    session_.shown.listen([this] { follow(); });
    session_.selectionChanged.listen([this] { setFollowing(following_); });
    session_.stateChanged.listen([this] { update(); });
}

Viewport::~Viewport() = default;

void Viewport::onOpened() {
    const Assets& assets = session_.assets();
    worldPainter_ = std::make_unique<WorldPainter>(session_.moment().assets);
    plots_ = {};
    cancelPoint();
    setShowsNavMesh(showsNavMesh());
    if (session_.document().rebuilt) {
        return;
    }
    following_ = false;
    if (std::holds_alternative<std::monostate>(assets.setup.focus)) {
        frameMap();
        return;
    }
    Bounds action{assets.focus, assets.focus};
    for (std::uint32_t crowd = 0; crowd < assets.setup.crowds.size(); ++crowd) {
        action.add(boundsOf(assets, *session_.moment().world, {EntityKind::Crowd, 0, crowd}));
        const Target& goal = assets.setup.crowds[crowd].goal;
        if (const auto* place = std::get_if<Place>(&goal)) {
            action.add(place->at);
        } else {
            action.add(boundsOf(assets, *session_.moment().world, assets.entityOf(goal)));
        }
    }
    // A scene about a few peds is watched from near enough to see a door swing.
    Bounds peds;
    for (const Ped& ped : session_.moment().world->people.peds) {
        peds.add(ped.isNamed() ? Vec2(ped.position) : assets.focus);
    }
    if (!assets.setup.peds.empty() && assets.setup.crowds.empty() &&
        glm::length(peds.size()) < kFocusMargin) {
        action.add(peds);
        return camera_.frame(action.grown(kFramingMarginOfPed));
    }
    const double margin = std::min(kFocusMargin, glm::length(assets.map.bounds.size()) / 8 + 10);
    camera_.frame(action.grown(margin));
}

void Viewport::changed() {
    update();
    modeChanged();
}

void Viewport::setCamera(Camera camera) {
    camera.size = camera_.size;
    camera_ = camera;
    changed();
}

void Viewport::setPerspective(bool on) {
    camera_.perspective = on;
    changed();
}

void Viewport::frameSelection() {
    const Moment& moment = session_.moment();
    if (const auto pose = poseOf(*moment.assets, *moment.world, session_.selected())) {
        const Bounds bounds = boundsOf(*moment.assets, *moment.world, session_.selected());
        camera_.frame(bounds.grown(pose->id.kind() == EntityKind::Ped ? kFramingMarginOfPed : kFramingMargin),
                      pose->position.z);
        update();
    } else {
        frameMap();
    }
}

void Viewport::frameMap() {
    camera_.frame(session_.assets().map.bounds.grown(10));
    setFollowing(false);
}

void Viewport::revealSelection() {
    const Projector view(camera_);
    const auto pose = poseOf(session_.assets(), *session_.moment().world, session_.selected());
    if (pose && !view.onScreen(view.project(pose->position), 0)) {
        camera_.target = pose->position;
        update();
    }
}

void Viewport::setFollowing(bool on) {
    following_ = on && session_.selected();
    follow();
    modeChanged();
}

void Viewport::follow() {
    if (following_) {
        if (const auto pose = poseOf(session_.assets(), *session_.moment().world, session_.selected())) {
            camera_.target = pose->position;
        }
    }
    update();
}

void Viewport::setShowsGrid(bool on) {
    grid_ = on;
    changed();
}

void Viewport::setShowsNavMesh(bool on) {
    navMesh_ = on ? std::make_unique<NavMeshOverlay>(session_.moment().assets, navMeshView_) : nullptr;
    changed();
}

void Viewport::setNavMeshView(const NavMeshView& view) {
    if (std::exchange(navMeshView_, view) != view || !showsNavMesh()) {
        setShowsNavMesh(true);
    }
}

void Viewport::setHiddenLayers(LayerSet layers) {
    hidden_ = layers;
    changed();
}

void Viewport::setShows(Overlay overlay, bool on) {
    if (on) {
        overlays_.insert(overlay);
    } else {
        overlays_.erase(overlay);
    }
    changed();
}

void Viewport::setColouring(UnitColouring colouring) {
    colouring_ = colouring;
    changed();
}

// On an entity that it follows, the marker would only hide what is being watched.
bool Viewport::showsFocus() const {
    return backdrop_ && session_.isOpen() &&
           (shows(Overlay::Tiers) || !(editing_ || comingFocus(session_.moment()).follows));
}

bool Viewport::canGrabFocus(const QMouseEvent& event) const {
    return !onPoint_ && event.modifiers() == Qt::NoModifier && showsFocus() && focus_.isAt(pixelOf(event));
}

void Viewport::askForPoint(const QString& prompt, std::function<void(Vec2)> onPoint) {
    prompt_ = prompt;
    onPoint_ = std::move(onPoint);
    setCursor(Qt::CrossCursor);
    changed();
}

bool Viewport::cancelPoint() {
    const bool dragged = focus_.cancel();
    const bool asked = std::exchange(onPoint_, nullptr) != nullptr;
    unsetCursor();
    changed();
    return asked || dragged;
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    camera_.size = {width(), height()};
}

void Viewport::wheelEvent(QWheelEvent* event) {
    const Vec2 pixel = following_ ? camera_.size / 2.0 : Vec2(event->position().x(), event->position().y());
    camera_.zoomAt(pixel, std::pow(0.8, event->angleDelta().y() / 120.0));
    update();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && canGrabFocus(*event)) {
        focus_.grab(pixelOf(*event));
        return;
    }
    input_.press(*event);
    if (input_.flying()) {
        flyTimer_.start(16ms);
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    if (focus_.held()) {
        focus_.drag(pixelOf(*event));
        update();
    } else if (const auto gesture = input_.move(*event); gesture != CameraInput::Gesture::None) {
        setFollowing(following_ && gesture == CameraInput::Gesture::Orbit);
    } else if (!onPoint_) {
        setCursor(canGrabFocus(*event) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    flyTimer_.stop();
    const bool clicked = focus_.held() ? !focus_.drop() : input_.release();
    if (clicked && session_.isOpen() && backdrop_) {
        click(*event);
    }
}

void Viewport::click(const QMouseEvent& event) {
    const Vec2 pixel = pixelOf(event);
    if (onPoint_) {
        const auto onPoint = onPoint_;
        cancelPoint();
        if (event.button() == Qt::LeftButton) {
            onPoint(Vec2(camera_.groundAt(pixel)));
        }
        return;
    }
    const bool selects = event.button() == Qt::LeftButton;
    const EntityId picked = pick(session_.assets(), *session_.moment().world, camera_, pixel,
                                 selects ? session_.selected() : EntityId());
    if (selects) {
        session_.select(picked);
    } else if (event.button() == Qt::RightButton) {
        // The editor selects buildings in its own way.
        const bool editorsOwn = editing_ && picked.kind() == EntityKind::Building;
        session_.select(editorsOwn || outlastsRightClick(session_.selected(), picked) ? session_.selected()
                                                                                      : picked);
        menuWanted(event.globalPosition().toPoint(), Vec2(camera_.groundAt(pixel)), picked);
    }
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && session_.selected()) {
        frameSelection();
    } else {
        mousePressEvent(event);
    }
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(input_.holdKey(event->key(), true));
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    event->setAccepted(input_.holdKey(event->key(), event->isAutoRepeat()));
}

}  // namespace backlot::ui
