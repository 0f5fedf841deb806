#include "widgets/driving/keyboard_driver.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QWidget>

namespace backlot::ui {
namespace {

constexpr std::pair<int, bool DrivingKeys::*> kKeys[] = {
    {Qt::Key_W, &DrivingKeys::ahead},     {Qt::Key_Up, &DrivingKeys::ahead},
    {Qt::Key_S, &DrivingKeys::back},      {Qt::Key_Down, &DrivingKeys::back},
    {Qt::Key_A, &DrivingKeys::left},      {Qt::Key_Left, &DrivingKeys::left},
    {Qt::Key_D, &DrivingKeys::right},     {Qt::Key_Right, &DrivingKeys::right},
    {Qt::Key_B, &DrivingKeys::handbrake}, {Qt::Key_Shift, &DrivingKeys::hurry}};

}  // namespace

KeyboardDriver::KeyboardDriver(Session& session, QWidget& window) : session_(session), window_(window) {
    session_.opened.listen([this] { hold({}); });
    session_.shown.listen([this] { update(); });
}

void KeyboardDriver::take(EntityId entity) {
    if (held_ && held_ != entity) {
        release(held_);
    }
    hold(entity);
    updatedAt_ = session_.moment().frame();
    if (entity.kind() == EntityKind::Vehicle) {
        session_.apply(driveCommand());
    }
    session_.setPlaying(true);
}

void KeyboardDriver::release(EntityId entity) {
    const bool onFoot = entity.kind() == EntityKind::Ped;
    if (!onFoot || feet_.walks()) {
        // At the frame on show, it could come before controls that are already on their way.
        session_.applyLive(
            {.actor = session_.assets().nameOf(entity), .action = onFoot ? Action::Cancel : Action::Release});
    }
    if (entity == held_) {
        hold({});
    }
}

void KeyboardDriver::hold(EntityId entity) {
    held_ = entity;
    keys_ = {};
    hands_ = {};
    feet_ = {};
    sent_ = {};
    if (held_) {
        QCoreApplication::instance()->installEventFilter(this);
    } else {
        QCoreApplication::instance()->removeEventFilter(this);
    }
    changed();
}

Command KeyboardDriver::driveCommand() const {
    return {.actor = session_.assets().nameOf(held_),
            .action = Action::Drive,
            .steer = sent_.steer,
            .throttle = sent_.throttle,
            .brake = sent_.brake,
            .handbrake = sent_.handbrake,
            .reverse = sent_.reverse};
}

void KeyboardDriver::update() {
    if (held_) {
        held_.kind() == EntityKind::Ped ? walk() : drive();
    }
}

void KeyboardDriver::walk() {
    const Ped* ped = session_.moment().world->people.find(held_);
    if (!ped) {
        hold({});
    } else if (session_.playing()) {
        for (Command& order : feet_.advance(keys_, screenUp(), *ped)) {
            order.actor = session_.assets().nameOf(held_);
            session_.applyLive(std::move(order));
        }
    }
}

// The wheel turns in simulated time, so that slow motion makes driving easier.
void KeyboardDriver::drive() {
    const Moment& moment = session_.moment();
    const Frame frames = std::max(moment.frame() - std::exchange(updatedAt_, moment.frame()), 0);
    const Vehicle* vehicle = moment.world->findVehicle(held_);
    if (!vehicle) {
        hold({});
        return;
    }
    // An order given in the past drops the controls that came after it, and perhaps the taking of the wheel.
    if (session_.settled() && moment.frame() == moment.furthest && moment.waiting.empty()) {
        const std::uint32_t slot = moment.world->slotOf(*vehicle);
        if (!moment.world->lod.records[slot].wheelTaken) {
            hold({});
            return;
        }
        sent_ = moment.world->driving.cabs[slot].byHand;
    }
    if (session_.playing()) {
        const Controls controls = hands_.advance(keys_, vehicle->speed, secondsOf(frames));
        if (std::exchange(sent_, controls) != controls) {
            session_.applyLive(driveCommand());
        }
    }
}

bool KeyboardDriver::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate && watched == &window_) {
        keys_ = {};  // Their releases will go elsewhere.
    }
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::KeyRelease) {
        return false;
    }
    const auto* widget = qobject_cast<QWidget*>(watched);
    const bool drives = widget && widget->window() == &window_ && !widget->inherits("QLineEdit");
    return (drives || type == QEvent::KeyRelease) && takeKey(static_cast<QKeyEvent&>(*event));
}

bool KeyboardDriver::takeKey(QKeyEvent& event) {
    const auto* key = std::ranges::find(kKeys, event.key(), &std::pair<int, bool DrivingKeys::*>::first);
    if (key == std::end(kKeys)) {
        return false;
    }
    if (event.type() == QEvent::KeyRelease) {
        keys_.*key->second = keys_.*key->second && event.isAutoRepeat();
        update();
        return false;
    }
    // While paused the arrows step, and with the right button held the letters fly the camera.
    if (!session_.playing() || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ||
        QGuiApplication::mouseButtons().testFlag(Qt::RightButton)) {
        return false;
    }
    event.accept();
    if (event.type() == QEvent::KeyPress) {
        keys_.*key->second = true;
        update();
    }
    return true;
}

}  // namespace backlot::ui
