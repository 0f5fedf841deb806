// Every reason, as REASON(Name, unit of its value and limit, "sentence").
// A sentence follows the entity's name, and may hold {other}, {value}, {limit}, {seat} and {door}.
// With BLAME in place of REASON the other party is the cause, so a chain of reasons goes on to it.
#ifndef BLAME
#define BLAME REASON
#endif
REASON(None, None, "has no reason")
#include "core/events/reasons/crowd.inc"
#include "core/events/reasons/driving.inc"
#include "core/events/reasons/missions.inc"
#include "core/events/reasons/peds.inc"
#include "core/events/reasons/physics.inc"
#include "core/events/reasons/standing.inc"
#include "core/events/reasons/world.inc"
#undef BLAME
