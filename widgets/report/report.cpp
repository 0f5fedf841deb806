#include "widgets/report/report.h"

#include <array>

namespace backlot::ui {

std::string plainTextOf(const Report& report) {
    std::string text;
    for (const ReportLine& line : report) {
        if (line.kind == ReportLine::Kind::Check) {
            text += line.tone == Tone::Good ? "Passed " : "Failed ";
        }
        if (line.kind == ReportLine::Kind::Stage || line.kind == ReportLine::Kind::Gate) {
            constexpr std::array kStates{"Skipped ", "Not reached ", "Passed ", "Waiting ", "Failed "};
            text += kStates.at(static_cast<std::size_t>(line.tone));
        }
        text += line.label;
        for (std::size_t i = 0; i < line.values.size(); ++i) {
            text += (i > 0 ? " | " : line.label.empty() ? "" : ": ") + line.values[i];
        }
        text += '\n';
    }
    return text;
}

}  // namespace backlot::ui
