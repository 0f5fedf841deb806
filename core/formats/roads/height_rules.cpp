#include "core/formats/roads/height_rules.h"

#include <numeric>

namespace backlot::roads {
namespace {

constexpr double kNoise = 1e-6;  // m

/// Given up by a rule that takes all the room there is, so that rounding cannot make a contradiction.
constexpr double kSlack = 1e-3;  // m

}  // namespace

double HeightRules::tryRise(VertexIndex upper, VertexIndex lower, double rise) {
    std::vector<std::pair<VertexIndex, double>> lifted;  // with the heights that they had
    double excess = 0;
    const auto require = [&](VertexIndex vertex, double height) {
        if (vertex == lower) {
            excess = std::max(excess, height - witness_[lower]);
        } else if (height > witness_[vertex] + kNoise) {
            lifted.emplace_back(vertex, std::exchange(witness_[vertex], height));
        }
    };
    require(upper, witness_[lower] + rise);
    for (std::size_t next = 0; next < lifted.size();) {
        const VertexIndex vertex = lifted[next++].first;
        for (const Rule& rule : above_[vertex]) {
            require(rule.other, witness_[vertex] + rule.rise);
        }
    }
    for (auto undo = lifted.rbegin(); excess > 0 && undo != lifted.rend(); ++undo) {
        witness_[undo->first] = undo->second;
    }
    return excess;
}

bool HeightRules::add(VertexIndex upper, VertexIndex lower, double least, double most, bool digs) {
    double rise = most;
    if (const double excess = tryRise(upper, lower, rise); excess > 0) {
        rise -= excess + kSlack;
        if (rise < least || tryRise(upper, lower, rise) > 0) {
            return false;
        }
    }
    above_[lower].push_back({upper, rise, digs});
    return true;
}

void HeightRules::tie(VertexIndex a, VertexIndex b, double metres) {
    add(a, b, -metres, -metres, true);
    add(b, a, -metres, -metres, true);
}

void HeightRules::lift(const Rules& rules, std::vector<VertexIndex> starts, std::vector<double>& heights) {
    while (!starts.empty()) {
        std::vector<VertexIndex> lifted;
        for (const VertexIndex vertex : starts) {
            for (const Rule& rule : rules[vertex]) {
                if (heights[vertex] + rule.rise > heights[rule.other] + kNoise) {
                    heights[rule.other] = heights[vertex] + rule.rise;
                    lifted.push_back(rule.other);
                }
            }
        }
        std::ranges::sort(lifted);
        lifted.erase(std::ranges::unique(lifted).begin(), lifted.end());
        starts = std::move(lifted);
    }
}

std::vector<double> HeightRules::solve(const std::vector<double>& wished) const {
    std::vector<VertexIndex> all(wished.size());
    std::iota(all.begin(), all.end(), 0);

    // Digging is lifting upside down.
    Rules below(above_.size());
    for (const VertexIndex lower : all) {
        for (const Rule& rule : above_[lower]) {
            if (rule.digs) {
                below[rule.other].push_back({lower, rule.rise, true});
            }
        }
    }
    std::vector<double> heights(wished.size());
    std::ranges::transform(wished, heights.begin(), [](double z) { return std::max(0.0, -z); });
    lift(below, all, heights);
    for (const VertexIndex vertex : all) {
        heights[vertex] = wished[vertex] > 0 ? wished[vertex] : -heights[vertex];
    }
    lift(above_, all, heights);
    return heights;
}

}  // namespace backlot::roads
