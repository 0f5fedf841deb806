#include "widgets/crowd/goal_markers.h"

#include "widgets/crowd/crowd_subject.h"
#include "widgets/editing/tool_input.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/hud.h"
#include "widgets/viewport/picking.h"
#include "widgets/viewport/unit_colours.h"
#include "widgets/viewport/viewport.h"

#include <QMouseEvent>

namespace backlot::ui {
namespace {

// Pixels. The head stands clear of the focus, which is often at the same point.
constexpr double kPinHeight = 27;
constexpr double kHeadRadius = 7;
constexpr double kHeadPitch = 17;
/// Of those at one spot; the selection's is shown besides.
constexpr int kMostPinsAtASpot = 7;

QPointF pointAt(Vec2 pixel) {
    return {pixel.x, pixel.y};
}

}  // namespace

GoalMarkers::GoalMarkers(Session& session, Editing& editing, Viewport& viewport, const ToolInput& input)
    : QObject(&viewport), session_(session), editing_(editing), viewport_(viewport), input_(input) {
    viewport_.installEventFilter(this);
    viewport_.hudPainted.listen([this](QPainter& painter, Hud& hud) { paint(painter, hud); });
    session_.opened.listen([this] { cancel(); });
    for (Notifier<>* change : {&session_.shown, &session_.stateChanged}) {
        change->listen([this] {
            if (!grip_ && session_.settled()) {
                moved_.reset();
            }
        });
    }
}

// Pins that share a spot fan out, so that each can be grabbed.
std::vector<GoalMarkers::Pin> GoalMarkers::pins() const {
    const Moment& moment = session_.moment();
    const Projector view(viewport_.camera());
    std::vector<Pin> pins;
    std::map<std::pair<double, double>, int> atSpot;
    for (std::uint32_t crowd = 0; crowd < moment.world->crowd.crowds.size(); ++crowd) {
        const bool moved = moved_ && moved_->first == crowd;
        const bool selected = crowdIndexOf(session_.selected()) == crowd;
        const std::optional<Vec3> at = moved ? moved_->second : comingGoal(moment, crowd);
        const ScreenPoint foot = at ? view.project(*at) : ScreenPoint();
        if (!view.onScreen(foot, 0) || !(selected || moment.world->crowd.crowds[crowd].lasts())) {
            continue;
        }
        const int before = atSpot[{at->x, at->y}]++;
        const int place = std::min(before, kMostPinsAtASpot);
        const int aside = place % 2 == 1 ? (place + 1) / 2 : -place / 2;
        if (before < kMostPinsAtASpot || selected) {
            const Vec2 pixel(foot.x, foot.y);
            pins.push_back({crowd, *at, pixel, pixel + Vec2(aside * kHeadPitch, -kPinHeight)});
        }
    }
    return pins;
}

std::optional<Vec2> GoalMarkers::headOf(std::uint32_t crowd) const {
    const std::vector<Pin> all = pins();
    const auto found = std::ranges::find(all, crowd, &Pin::crowd);
    return found != all.end() ? std::optional(found->head) : std::nullopt;
}

std::optional<GoalMarkers::Pin> GoalMarkers::pinAt(Vec2 pixel) const {
    std::optional<Pin> topmost;
    for (const Pin& pin : pins()) {
        topmost = glm::distance(pin.head, pixel) <= kHeadRadius + 2 ? pin : topmost;
    }
    return topmost;
}

Target GoalMarkers::targetAt(std::uint32_t crowd, Vec2 pixel) const {
    const Assets& assets = session_.assets();
    const World& world = *session_.moment().world;
    const EntityId picked = pick(assets, world, viewport_.camera(), pixel);
    if (const std::optional<std::uint32_t> other = crowdIndexOf(picked);
        other && areEnemies(world.crowd.crowds[crowd].team, world.crowd.crowds[*other].team)) {
        return assets.nameOf(crowdId(*other));
    }
    if (picked.kind() == EntityKind::Vehicle && picked.source() == kPlacedVehicles) {
        return assets.nameOf(picked);
    }
    // An empty plot is ground like any other.
    const EntityId building = pickBuilding(assets, world, viewport_.camera(), pixel);
    if (building && world.crowd.stands(static_cast<std::int32_t>(building.serial()))) {
        return assets.nameOf(building);
    }
    return input_.placeAt(pixel);
}

bool GoalMarkers::cancel() {
    order_.cancel();
    moved_.reset();
    hovered_.reset();
    viewport_.update();
    return std::exchange(grip_, std::nullopt).has_value();
}

bool GoalMarkers::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool ofMouse = event->type() >= QEvent::MouseButtonPress && event->type() <= QEvent::MouseMove;
    const bool taken = ofMouse && session_.isOpen() && takeMouse(static_cast<QMouseEvent&>(*event));
    if (taken) {
        viewport_.update();
    }
    return taken;
}

bool GoalMarkers::takeMouse(const QMouseEvent& event) {
    if (!grip_) {
        return hover(event);
    }
    if (event.type() == QEvent::MouseMove) {
        drag(pixelOf(event));
    } else if (event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton) {
        release(pixelOf(event));
    }
    return true;
}

bool GoalMarkers::hover(const QMouseEvent& event) {
    const bool presses = event.type() == QEvent::MouseButtonPress && event.buttons() == Qt::LeftButton;
    const bool passes = event.type() == QEvent::MouseMove && event.buttons() == Qt::NoButton;
    const bool mouseIsFree = editing_.editor().toolKind() <= edit::ToolKind::Select &&
                             !viewport_.asksForPoint() && event.modifiers() == Qt::NoModifier;
    const std::optional<Pin> pin = mouseIsFree && (presses || passes) ? pinAt(pixelOf(event)) : std::nullopt;
    if (!pin) {
        if (std::exchange(hovered_, std::nullopt)) {
            viewport_.update();
        }
        return false;
    }
    hovered_ = pin->crowd;
    viewport_.setCursor(Qt::SizeAllCursor);
    if (presses) {
        // It is carried upright, wherever in a fan it stood.
        grip_ = {pin->crowd, pixelOf(event), pin->head + Vec2(0, kPinHeight) - pixelOf(event)};
        viewport_.setFocus();
    }
    return true;
}

void GoalMarkers::drag(Vec2 pixel) {
    grip_->dragged = grip_->dragged || glm::distance(pixel, grip_->pressedAt) >= kDragPixels;
    if (grip_->dragged) {
        const Place place = input_.placeAt(pixel + grip_->toFoot);
        moved_ = {grip_->crowd, {place.at, place.z.value_or(0)}};
        order_.move(goTo(grip_->crowd, place));
    }
}

void GoalMarkers::release(Vec2 pixel) {
    const Grip grip = *std::exchange(grip_, std::nullopt);
    if (grip.dragged) {
        order_.drop(goTo(grip.crowd, targetAt(grip.crowd, pixel + grip.toFoot)));
    } else if (editing_.editor().tool()) {
        editing_.editor().select({{edit::ItemKind::Crowd, session_.assets().nameOf(crowdId(grip.crowd))}});
    } else {
        session_.select(crowdId(grip.crowd));
    }
}

Command GoalMarkers::goTo(std::uint32_t crowd, Target target) const {
    return {.actor = session_.assets().nameOf(crowdId(crowd)),
            .action = Action::GoTo,
            .target = std::move(target)};
}

void GoalMarkers::paint(QPainter& painter, Hud& hud) const {
    const std::vector<Pin> all = pins();
    const QColor ink(colours::kInk);
    for (const Pin& pin : all) {
        for (const QPen& pen : {QPen(ink, 3.5), QPen(QColor(colours::kFocus), 1.3)}) {
            painter.setPen(pen);
            painter.drawLine(pointAt(pin.foot), pointAt(pin.head));
        }
    }
    for (const Pin& pin : all) {
        const Colour colour = colourOfCrowd(session_.moment().world->crowd, pin.crowd, viewport_.colouring());
        const bool singledOut = hovered_ == pin.crowd || crowdIndexOf(session_.selected()) == pin.crowd;
        painter.setPen(QPen(singledOut ? QColor(colours::kFocus) : ink, 2));
        painter.setBrush(QColor(colour));
        painter.drawEllipse(pointAt(pin.head), kHeadRadius, kHeadRadius);
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        painter.drawEllipse(pointAt(pin.head), 2.2, 2.2);
        if (hovered_ ? hovered_ == pin.crowd : singledOut) {
            hud.label(pin.at, "Goal of " + qt(session_.assets().nameOf(crowdId(pin.crowd))), colour,
                      -kPinHeight - 21);
        }
    }
}

}  // namespace backlot::ui
