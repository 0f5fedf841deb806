#include "widgets/boarding/seat_diagram.h"

#include "core/world/ped_inspect.h"
#include "widgets/session/subject.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/ped_painter.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace backlot::ui {
namespace {

// Pixels.
constexpr int kHeight = 168;
constexpr int kMargin = 12;
constexpr int kCaption = 16;
constexpr int kRoomForDoor = 26;

/// Takes points of a vehicle to the widget's. A cabin is drawn longer than it is, to make room for names.
struct Plan {
    const Layout& layout;
    Bounds shown;
    Vec2 scale{1};
    QPointF middle;

    Plan(const VehicleType& type, QSize size)
        : layout(type.layout), middle(size.width() / 2.0, size.height() / 2.0) {
        for (const Vec2 seat : layout.seats) {
            shown.add(seat - Vec2(0.7, 0));
        }
        for (const DoorPlan& door : layout.doors) {
            shown.add(door.hinge + Vec2(0.5, 0));
        }
        shown.min.y = -(shown.max.y = type.width / 2);
        scale =
            Vec2(size.width() - 2 * kMargin, size.height() - 2 * (kCaption + kRoomForDoor)) / shown.size();
        scale.x = std::min(scale.x, 2.2 * scale.y);
    }

    QPointF at(Vec2 local) const {
        const Vec2 offset = (local - shown.centre()) * scale;
        return middle + QPointF(offset.x, -offset.y);
    }
    QRectF seat(int number) const {
        const Vec2 size = Vec2(0.78, layout.aisle ? 0.44 : 0.62) * scale;
        return {at(layout.seats[number]) - QPointF(size.x, size.y) / 2, QSizeF(size.x, size.y)};
    }
};

struct Draughtsman {
    QPainter& painter;
    const QPalette& palette;
    const Assets& assets;
    const Plan& plan;
    const Cabin& cabin;
    const Ped* ped;

    void words(const QRectF& box, int alignment, const std::string& text, const QColor& colour) const {
        painter.setPen(colour);
        painter.drawText(
            box, alignment,
            painter.fontMetrics().elidedText(qt(text), Qt::ElideRight, static_cast<int>(box.width())));
    }

    void body() const {
        const QRectF box(plan.at({plan.shown.min.x, plan.shown.max.y}),
                         plan.at({plan.shown.max.x, plan.shown.min.y}));
        painter.setPen(QPen(palette.color(kLineRole), 1.5));
        painter.setBrush(palette.alternateBase());
        painter.drawRoundedRect(box, 10, 10);
        painter.setPen(QPen(palette.color(kDimRole), 1.5));
        painter.drawPolyline(QPolygonF(QList<QPointF>{{-12, -5}, {-7, 0}, {-12, 5}})
                                 .translated(box.right(), box.center().y()));
    }

    /// Filled for its occupant; outlined for whoever has it reserved, with dashes if only in passing.
    void seat(int number) const {
        const Seat& own = cabin.seats[number];
        const EntityId holder = own.reservation.holder;
        const QRectF box = plan.seat(number);
        painter.setBrush(own.occupant ? QBrush(QColor(colourOfPed(own.occupant)))
                                      : QBrush(palette.color(own.outOfUse ? kDimRole : QPalette::Window),
                                               own.outOfUse ? Qt::BDiagPattern : Qt::SolidPattern));
        painter.setPen(holder
                           ? QPen(QColor(colourOfPed(holder)), 2, own.inPassing ? Qt::DotLine : Qt::SolidLine)
                           : QPen(palette.color(kLineRole)));
        painter.drawRoundedRect(box, 4, 4);
        const EntityId named = own.occupant ? own.occupant : holder;
        std::string text = std::to_string(number);
        if (named && box.width() > 40) {
            const std::string name = assets.nameOf(named);
            text += (own.occupant ? " " : " for ") +
                    (named.source() == kNamedPeds ? name : name.substr(name.rfind('#') + 1));
        }
        words(box.adjusted(2, -2, -2, 2), Qt::AlignCenter, text,
              own.occupant ? QColor(colours::kInk) : palette.color(holder ? QPalette::Text : kDimRole));
    }

    std::string captionOf(const Door& door, const DoorVerdict& verdict) const {
        if (verdict.isRejected()) {
            return briefOf(assets, verdict);
        }
        if (door.holder) {
            return "held by " + assets.nameOf(door.holder);
        }
        if (door.blocked || door.locked) {
            return door.blocked ? "blocked" : "locked";
        }
        return verdict.isChosen() ? "chosen" : "";
    }

    void door(const DoorPlan& door) const {
        const Door& own = cabin.door(door.place);
        const DoorVerdict verdict =
            ped && ped->doorsOf == cabin.vehicle ? ped->doors[indexOf(door.place)] : DoorVerdict();
        const QPalette::ColorRole untried = own.blocked || own.locked ? kAttentionRole : kDimRole;
        const QColor colour =
            palette.color(verdict.isRejected() ? kFaultRole : (verdict.isChosen() ? kGoodRole : untried));
        const QPointF hinge = plan.at(door.hinge);
        const double length = door.length * plan.scale.x - 4;
        const QPointF outwards(0, -door.side() * own.open);
        const QPointF from =
            door.swing > 0 ? hinge : hinge + outwards * 6 - QPointF(length * own.open * 0.8, 0);
        painter.setPen(QPen(colour, 3.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(from,
                         from - QPointF(length, 0) + outwards * (door.swing > 0 ? kRoomForDoor - 4 : 0));

        // The front door's caption runs forwards from its rear edge, and any other's backwards from its
        // hinge.
        const bool front = indexOf(door.place) < 2 && plan.layout.doors.size() > 2;
        const double top = door.side() > 0 ? 0 : kHeight - kCaption;
        const double edge = front ? hinge.x() - length : hinge.x();
        const QRectF room = front ? QRectF(edge, top, 2 * plan.middle.x() - edge - 2, kCaption)
                                  : QRectF(2, top, edge - 2, kCaption);
        words(room, Qt::AlignVCenter | (front ? Qt::AlignLeft : Qt::AlignRight), captionOf(own, verdict),
              colour);
    }
};

}  // namespace

SeatDiagram::SeatDiagram(Session& session) : session_(session) {
    setObjectName("seatDiagram");
    setAccessibleName("Seats and doors");
    setFixedHeight(kHeight);
}

const Vehicle* SeatDiagram::vehicle() const {
    return session_.isOpen() ? vehicleInQuestion(session_.moment(), session_.selected()) : nullptr;
}

QPoint SeatDiagram::pointOf(int seat) const {
    return Plan(session_.assets().setup.vehicleTypes[vehicle()->type], size()).seat(seat).center().toPoint();
}

int SeatDiagram::seatAt(QPoint point) const {
    if (const Vehicle* shown = vehicle()) {
        const Plan plan(session_.assets().setup.vehicleTypes[shown->type], size());
        for (int seat = 0; seat < plan.layout.seatCount(); ++seat) {
            if (plan.seat(seat).contains(point)) {
                return seat;
            }
        }
    }
    return kNoSeat;
}

void SeatDiagram::paintEvent(QPaintEvent* /*event*/) {
    const Vehicle* shown = vehicle();
    if (!shown) {
        return;
    }
    const Assets& assets = session_.assets();
    const World& world = *session_.moment().world;
    const Plan plan(assets.setup.vehicleTypes[shown->type], size());
    const Cabin cabin = cabinAsSeen(assets, world, *shown);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(plan.layout.aisle ? 10 : 12);
    painter.setFont(small);
    const Draughtsman draughtsman{painter, palette(), assets,
                                  plan,    cabin,     world.people.find(session_.selected())};
    draughtsman.body();
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        draughtsman.seat(seat);
    }
    for (const DoorPlan& door : plan.layout.doors) {
        draughtsman.door(door);
    }
}

void SeatDiagram::mousePressEvent(QMouseEvent* event) {
    if (const int number = seatAt(event->pos()); number != kNoSeat) {
        const Seat seat = cabinAsSeen(session_.assets(), *session_.moment().world, *vehicle()).seats[number];
        if (const EntityId who = seat.occupant ? seat.occupant : seat.reservation.holder) {
            session_.select(who);
        }
    }
}

bool SeatDiagram::event(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    const int number = help ? seatAt(help->pos()) : kNoSeat;
    if (number == kNoSeat) {
        return QWidget::event(event);
    }
    const Assets& assets = session_.assets();
    const Seat seat = cabinAsSeen(assets, *session_.moment().world, *vehicle()).seats[number];
    QToolTip::showText(
        help->globalPos(),
        qt("Seat " + std::to_string(number) + ": " + (seat.occupant ? assets.nameOf(seat.occupant) : "free") +
           (seat.reservation.holder ? ", reserved by " + assets.nameOf(seat.reservation.holder) : "")),
        this);
    return true;
}

}  // namespace backlot::ui
