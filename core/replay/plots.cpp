#include "core/replay/plots.h"

#include "core/replay/breakpoint.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

namespace backlot {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

double numberOf(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (std::is_arithmetic_v<T>) {
                return static_cast<double>(held);
            }
            return kNoNumber;
        },
        value);
}

}  // namespace

Result<ValuePath> parsePath(const Assets& assets, std::string_view text) {
    const Result<Condition> condition = parseCondition(std::string(text) + " == 0");
    if (!condition && text.find('.') != std::string_view::npos) {
        return failure({}, condition.error().cause);
    }
    const auto* path =
        condition && condition->parts.empty() ? std::get_if<ValuePath>(&condition->comparison.left) : nullptr;
    if (!path) {
        return failure({}, inQuotes(text) + " is no path, such as car.speed or car.controls.brake");
    }
    return entityOf(assets, *path).map([&](EntityId /*entity*/) { return *path; });
}

void Plots::sample(const Player& player) {
    const Frame frame = player.frame();
    if (paths_.empty() || !firstUnknown(frame, frame)) {
        return;
    }
    std::vector<double> row(paths_.size());
    std::ranges::transform(paths_, row.begin(), [&](const ValuePath& path) {
        return numberOf(player.valueAt(*player.world(), path));
    });
    const std::scoped_lock lock(mutex_);
    known_.resize(std::max<std::size_t>(known_.size(), frame + 1));
    known_[frame] = true;
    for (std::size_t plot = 0; plot < row.size(); ++plot) {
        values_[plot].resize(known_.size(), kNoNumber);
        values_[plot][frame] = row[plot];
    }
}

void Plots::fill(Player& player, Frame last, Progress& progress) {
    for (auto frame = firstUnknown(player.run().first, last); frame && !progress.cancelled();
         frame = firstUnknown(*frame + 1, last)) {
        player.seek(*frame);
        sample(player);
        progress.report("Plotting", static_cast<double>(*frame) / (last + 1));
    }
}

std::optional<Frame> Plots::firstUnknown(Frame first, Frame last) const {
    const std::scoped_lock lock(mutex_);
    Frame frame = first;
    while (frame <= last && frame < std::ssize(known_) && known_[frame]) {
        ++frame;
    }
    return frame <= last && !paths_.empty() ? std::optional(frame) : std::nullopt;
}

Plots::Range Plots::rangeOf(std::size_t plot, Frame first, Frame last) const {
    const std::scoped_lock lock(mutex_);
    Range range;
    for (Frame frame = std::max(first, 0); frame <= last && frame < std::ssize(known_); ++frame) {
        range = {std::fmin(range.least, values_[plot][frame]), std::fmax(range.most, values_[plot][frame])};
    }
    return range;
}

std::string Plots::csv(Frame first, Frame last) const {
    std::string text = "frame,time";
    for (const ValuePath& path : paths_) {
        text += ',' + csvCell(path.spelling);
    }
    const std::scoped_lock lock(mutex_);
    for (Frame frame = first; frame <= last && frame < std::ssize(known_); ++frame) {
        if (known_[frame]) {
            text += fmt::format("\n{},{:.3f}", frame, secondsOf(frame));
            for (const std::vector<double>& values : values_) {
                text += std::isnan(values[frame]) ? "," : fmt::format(",{}", values[frame]);
            }
        }
    }
    return text + '\n';
}

}  // namespace backlot
