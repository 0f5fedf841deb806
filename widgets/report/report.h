#pragma once

#include "core/base/entity_id.h"

#include <cstdint>
#include <string>
#include <vector>

namespace backlot::ui {

/// How a line is coloured. Its words or its mark always say the same.
enum class Tone : std::uint8_t { Plain, Dim, Good, Attention, Fault };

/// One line of what the Seam or the Boarding panel says.
struct ReportLine {
    enum class Kind : std::uint8_t {
        Verdict,   ///< The label is a sentence that sums up the rest.
        News,      ///< The label, wrapped. It changes often, so it keeps room for two lines.
        Heading,   ///< A value stands at its right.
        Sentence,  ///< The label, wrapped.
        Check,     ///< Passed if its tone is Good.
        Field,     ///< A label and a value.
        Columns,   ///< A label and several values; the tone is of the marked one.
        Meter,     ///< A field over a bar.
        Link,      ///< The label, wrapped; a click on it selects `link`.
        Stage,     ///< Of a pipeline. By its tone it is passed (Good), failed (Fault), waiting (Attention),
        Gate,      ///< skipped (Plain) or not reached (Dim). So is each gate beneath it.
    };

    Kind kind = Kind::Field;
    std::string label;
    std::vector<std::string> values = {};
    Tone tone = Tone::Plain;
    int markedColumn = -1;
    double share = 0;  ///< Of a meter's bar that is filled.
    EntityId link;
};

using Report = std::vector<ReportLine>;

/// "label: value | value" on each line, for screen readers.
std::string plainTextOf(const Report& report);

}  // namespace backlot::ui
