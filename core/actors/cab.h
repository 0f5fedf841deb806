#pragma once

#include "core/actors/authority.h"

namespace backlot {

struct Temperament {
    float pace = 1;
    float ability = 0.7F;
    float aggression = 0.5F;

    static const RecordType kType;

    bool isReckless() const { return aggression >= 0.8F; }
};

/// Who drives a vehicle, and how.
struct Cab {
    Because gaveUp;
    Authority authority;
    Temperament temperament;
    Controls byHand;
    ControlAnswer answer = ControlAnswer::NotOffered;
    ControlAnswer answerByHand = ControlAnswer::NotOffered;
    std::uint16_t driverNumber = 0;
    bool namedDriver = false;
    bool sirenOrdered = false;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;
};

}  // namespace backlot
