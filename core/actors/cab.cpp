#include "core/actors/cab.h"

namespace backlot {
namespace {

constexpr Field kTemperamentFields[] = {
    FIELD(Temperament, pace, "Share of the speed limit that its driver likes to keep"),
    FIELD(Temperament, ability, "From 0 to 1: how quickly the driver steers, and eases off in a slide"),
    FIELD(Temperament, aggression, "From 0 to 1: how hard and how abruptly the driver pulls away"),
};

constexpr Field kCabFields[] = {
    FIELD(Cab, gaveUp, "Why its latest order failed, if it did"),
    FIELD(Cab, authority, "Who may work the controls"),
    FIELD(Cab, temperament, "Its driver's character"),
    FIELD(Cab, byHand, "What a person at the wheel last asked for"),
    FIELD(Cab, answer, "The answer to its tasks' latest controls"),
    FIELD(Cab, answerByHand, "The answer to a person's latest controls"),
    FIELD(Cab, driverNumber, "Drivers that were made for it and have left; it tells the next from them"),
    FIELD(Cab, namedDriver, "A named ped has been its driver, so none is made for it"),
    FIELD(Cab, sirenOrdered, "An order has turned its siren on, whatever its tactics want"),
    PADDING(Cab, padding),
};

}  // namespace

DESCRIBE_RECORD(Temperament, kTemperamentFields);
DESCRIBE_RECORD(Cab, kCabFields);

}  // namespace backlot
