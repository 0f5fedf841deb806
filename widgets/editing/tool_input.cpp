#include "widgets/editing/tool_input.h"

#include "core/editing/pointing.h"
#include "widgets/editing/sketch_painter.h"
#include "widgets/geometry/level_mesh.h"
#include "widgets/viewport/viewport.h"

#include <QMouseEvent>

namespace backlot::ui {
namespace {

constexpr double kReachPixels = 10;
constexpr double kStepsInGridSquare = 10;

}  // namespace

ToolInput::ToolInput(Editing& editing, Viewport& viewport)
    : QObject(&viewport), editing_(editing), viewport_(viewport) {
    viewport_.installEventFilter(this);
    viewport_.worldPainted.listen([this](QPainter& painter) { paint(painter); });
    for (Notifier<>* change :
         {&editing_.edited, &editing_.selected, &editing_.toolChanged, &editing_.answered}) {
        change->listen([this] { viewport_.update(); });
    }
    editing_.toolChanged.listen([this] { hoverAgain(); });
}

// What a tool shows depends on the point and the zoom, and either can change while the mouse rests.
void ToolInput::hoverAgain() {
    const auto hover = [this] {
        edit::Editor& editor = editing_.editor();
        if (editor.assets() && !holdsLeft_ &&
            (viewport_.underMouse() || editor.toolKind() == edit::ToolKind::Select)) {
            editor.move(pointer());
            viewport_.update();
        }
    };
    QMetaObject::invokeMethod(this, hover, Qt::QueuedConnection);
}

Vec2 ToolInput::pixel() const {
    return pixel_.value_or(viewport_.camera().size / 2.0);
}

edit::Pointer ToolInput::pointer() const {
    return pointerAt(pixel());
}

edit::Pointer ToolInput::pointerAt(Vec2 pixel, Qt::KeyboardModifiers modifiers) const {
    const Camera& camera = viewport_.camera();
    const Projector view(camera);
    const Vec3 ground = camera.groundAt(pixel);
    const Vec3 up = view.towardsEye(ground);
    const Vec2 drift = Vec2(up) / up.z;
    const ScreenPoint seen = view.project(ground);
    return {Vec2(ground) - drift * ground.z,
            drift,
            kReachPixels * (seen.valid() ? 1 / seen.scale : camera.metresPerPixel()),
            std::max(gridSpacing(camera) / kStepsInGridSquare, 0.01),
            modifiers.testFlag(Qt::ShiftModifier),
            modifiers.testFlag(Qt::ControlModifier)};
}

Place ToolInput::placeAt(Vec2 pixel) const {
    constexpr double kSteps = 100;  // in a metre; more digits would only clutter the script
    const Vec3 floor = glm::round(edit::floorUnder(editing_.editor(), pointerAt(pixel)) * kSteps) / kSteps;
    return {Vec2(floor), floor.z == 0 ? std::nullopt : std::optional(floor.z)};
}

bool ToolInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    bool taken = false;
    if (event->type() >= QEvent::MouseButtonPress && event->type() <= QEvent::MouseMove) {
        taken = takeMouse(static_cast<QMouseEvent&>(*event));
    } else if (event->type() == QEvent::KeyPress && editing_.editor().tool()) {
        taken = takeKey(static_cast<QKeyEvent&>(*event));
    } else if (event->type() == QEvent::Wheel && editing_.editor().tool()) {
        hoverAgain();
    }
    if (taken) {
        viewport_.update();
        used();
    }
    return taken;
}

bool ToolInput::takeMouse(const QMouseEvent& event) {
    edit::Editor& editor = editing_.editor();
    pixel_ = {event.position().x(), event.position().y()};
    if (!editor.tool() || !editor.assets() || viewport_.asksForPoint()) {
        holdsLeft_ = false;
        return false;
    }
    edit::Pointer at = pointerAt(*pixel_, event.modifiers());
    if (event.type() != QEvent::MouseMove) {
        at.actor = editing_.actorAt(viewport_.camera(), *pixel_);
        return takeButton(event, at);
    }
    if (!holdsLeft_ && event.buttons() != Qt::NoButton) {
        return false;
    }
    viewport_.setCursor(editor.toolKind() == edit::ToolKind::Select ? Qt::ArrowCursor : Qt::CrossCursor);
    editor.move(at);
    return true;
}

bool ToolInput::takeButton(const QMouseEvent& event, const edit::Pointer& pointer) {
    edit::Editor& editor = editing_.editor();
    if (event.button() != Qt::LeftButton) {
        return holdsLeft_;
    }
    if (event.type() == QEvent::MouseButtonRelease) {
        editor.release(pointer);
        return std::exchange(holdsLeft_, false);
    }
    holdsLeft_ = !event.modifiers().testFlag(Qt::AltModifier) &&
                 !event.buttons().testAnyFlags(Qt::MiddleButton | Qt::RightButton);
    if (holdsLeft_ && event.type() == QEvent::MouseButtonDblClick) {
        editor.doubleClick(pointer);
    } else if (holdsLeft_) {
        editor.press(pointer);
    }
    return holdsLeft_;
}

bool ToolInput::takeKey(const QKeyEvent& event) {
    edit::Tool& tool = *editing_.editor().tool();
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        return tool.finish();
    }
    return event.key() == Qt::Key_Backspace && tool.takeBackPoint();
}

void ToolInput::paint(QPainter& painter) const {
    const Camera& camera = viewport_.camera();
    edit::Sketch sketch = editing_.editor().sketch(camera.groundInView(), camera.metresPerPixel());
    if (viewport_.showsNavMesh()) {
        editing_.navAnswer().draw(editing_.editor().question(), sketch);
    }
    paintSketch(painter, camera, sketch);
}

}  // namespace backlot::ui
