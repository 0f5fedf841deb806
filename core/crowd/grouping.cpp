#include "core/crowd/grouping.h"

#include "core/crowd/box_tree.h"

#include <bit>
#include <numeric>

namespace backlot::crowd {
namespace {

/// Strips about this many radii high make a packed group square, which gives it the fewest neighbours.
constexpr double kStripRadii = 8;

/// Rows are ordered along a strip in steps of its height over 2 to this power.
constexpr int kFinerBits = 4;

/// A group is at most this many strip heights long.
constexpr Ticks kLongestGroup = 8;

int stripBitsOf(const CrowdState& state) {
    double radii = 0;
    for (const Crowd& crowd : state.crowds) {
        radii += double{crowd.radius} * crowd.units;
    }
    const double height = kStripRadii * radii / static_cast<double>(state.size());
    // The nearest power of two.
    return std::bit_width(
               static_cast<std::uint32_t>(std::max(toTicks(height * std::numbers::sqrt2), 1 << 10))) -
           1;
}

/// The rows in rising order of `keyOf(row)`. It is a radix sort, so equal keys keep their order. Keys are
/// worked out again and again, since a list of them would double its memory.
template <class KeyOf>
std::vector<std::uint32_t> orderOf(std::size_t rows, int keyBits, const KeyOf& keyOf) {
    constexpr int kMostDigitBits = 11;
    const int passes = std::max(1, (keyBits + kMostDigitBits - 1) / kMostDigitBits);
    const int digitBits = (keyBits + passes - 1) / passes;
    std::vector<std::uint32_t> order(rows);
    std::vector<std::uint32_t> next(rows);
    std::vector<std::uint16_t> digits(rows);
    std::iota(order.begin(), order.end(), 0);
    for (int shift = 0; shift < keyBits; shift += digitBits) {
        for (std::size_t row = 0; row < rows; ++row) {
            digits[row] = static_cast<std::uint16_t>(keyOf(row) >> shift & ((1U << digitBits) - 1));
        }
        std::array<std::uint32_t, 1 << kMostDigitBits> starts{};
        for (const std::uint16_t digit : digits) {
            ++starts[digit];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint32_t row : order) {
            next[starts[digits[row]]++] = row;
        }
        order.swap(next);
    }
    return order;
}

std::vector<std::uint32_t> orderByPlace(const CrowdState& state, int stripBits) {
    TickBox all;
    for (std::size_t row = 0; row < state.size(); ++row) {
        all.add(TickBox::around(state.x[row], state.y[row], 0));
    }
    const auto stepOf = [&](Ticks x) {
        return static_cast<std::uint64_t>(x - all.minX) >> (stripBits - kFinerBits);
    };
    const auto stripOf = [&](Ticks y) {
        return static_cast<std::uint64_t>((y >> stripBits) - (all.minY >> stripBits));
    };
    const int stepBits = static_cast<int>(std::bit_width(stepOf(all.maxX)));
    return orderOf(state.size(), stepBits + static_cast<int>(std::bit_width(stripOf(all.maxY))),
                   [&](std::size_t row) { return stripOf(state.y[row]) << stepBits | stepOf(state.x[row]); });
}

void reorderRows(CrowdState& state, std::span<const std::uint32_t> rows, const Workers& workers) {
    std::vector<std::function<void()>> moves;
    state.forEachColumn([&]<class T>(std::string_view, std::vector<T>& column, Unit, std::string_view) {
        moves.emplace_back([&column, rows] {
            const std::vector<T> old = column;
            std::ranges::transform(rows, column.begin(), [&](std::uint32_t row) { return old[row]; });
        });
    });
    workers.forEach(moves.size(), [&](std::size_t column) { moves[column](); });
}

}  // namespace

void dropRows(CrowdState& state, std::span<const std::uint32_t> rows) {
    if (rows.empty()) {
        return;
    }
    state.forEachColumn([&](std::string_view, auto& column, Unit, std::string_view) {
        auto kept = column.begin() + rows.front();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            kept = std::copy(column.begin() + rows[i] + 1,
                             i + 1 < rows.size() ? column.begin() + rows[i + 1] : column.end(), kept);
        }
        column.erase(kept, column.end());
    });
    std::uint32_t dropped = 0;
    for (std::uint32_t& end : state.groupEnds) {
        while (dropped < rows.size() && rows[dropped] < end) {
            ++dropped;
        }
        end -= dropped;
    }
    std::erase(state.groupEnds, 0);
    state.groupEnds.erase(std::unique(state.groupEnds.begin(), state.groupEnds.end()), state.groupEnds.end());
}

void regroup(CrowdState& state, const Workers& workers) {
    state.groupEnds.clear();
    if (state.size() == 0) {
        return;
    }
    const int stripBits = stripBitsOf(state);
    reorderRows(state, orderByPlace(state, stripBits), workers);
    std::uint32_t first = 0;
    for (std::uint32_t row = 1; row <= state.size(); ++row) {
        if (row == state.size() || row - first == kBatch ||
            state.y[row] >> stripBits != state.y[first] >> stripBits ||
            state.x[row] - state.x[first] > kLongestGroup << stripBits) {
            state.groupEnds.push_back(row);
            first = row;
        }
    }
}

}  // namespace backlot::crowd
