// What holds at a frame without anything having happened. Chains of reasons give these; no event does.
REASON(DoesNotExist, None, "does not exist at this frame")
REASON(IsParked, None, "is parked, with no order")
REASON(AboutToSetOff, None, "is about to set off")
REASON(StandsIdle, None, "stands, with no order")
REASON(CrowdEmpty, None, "has no units")
BLAME(TowedBy, None, "is towed by {other}")
REASON(SignalPlan, Seconds, "turns that light green in {value}, by its signal plan")
REASON(KeepsJunctionRules, None, "keeps to its rules")

// Why a vehicle is not in the tier that its distance asks for.
REASON(HeldOffLane, None, "stays real until it is back on a lane")
REASON(HeldByBudget, None, "stays in its tier, as nearer vehicles fill the budget")
REASON(HeldByChangeLimit, None, "waits its turn, as only {limit} vehicles change tier in a frame")
REASON(HeldInJunction, None, "stays in its tier until it has left an uneven junction")
REASON(HasNoSeam, None, "has no physics seam, as it is not real")

REASON(OfOtherBuild, None, "has a reason that only the build that recorded it knows")
