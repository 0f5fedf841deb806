#pragma once

#include "core/scene/json.h"
#include "core/world/inspect.h"

// Forms that several commands print.

namespace backlot::cli {

/// One line of a table of labels and values.
std::string row(std::string_view label, std::string_view value);

/// To three decimals: a millimetre, for a length.
Json rounded(double number);

/// "frame 45 (1.5 s)"
std::string momentText(Frame frame);

Json eventJson(const Assets& assets, const Event& event);
std::string eventLine(const Assets& assets, const Event& event);

}  // namespace backlot::cli
