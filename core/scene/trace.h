#pragma once

#include "core/world/inspect.h"

namespace backlot {

/// The trace's columns, in order. Conditions read the same ones.
NAMED_ENUM(TraceColumn, Frame, Id, Kind, X, Y, Z, Heading, Speed, Length, Width, Tier, Vehicle, Seat)

/// What the trace would show; absent where its cell is empty.
Value traceValue(const Assets& assets, Frame frame, const Pose& pose, TraceColumn column);

/// The first line of the CSV.
std::string traceHeader();

/// Appends one line for each pose.
void appendTraceRows(std::string& out, const Assets& assets, Frame frame, std::span<const Pose> poses);

/// The text as one cell: in quotes if it holds a comma, a quote or a line break.
std::string csvCell(std::string text);

}  // namespace backlot
