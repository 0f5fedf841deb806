#pragma once

#include "core/formats/roads/network.h"

namespace backlot::roads {

/// Rules of the form "this vertex is at least so much higher than that one", which never contradict each
/// other. A negative rise limits a slope.
class HeightRules {
public:
    explicit HeightRules(std::size_t vertices) : above_(vertices), witness_(vertices, 0) {}

    /// Asks for `most` metres, settles for as much as the earlier rules allow, and adds nothing if that is
    /// under `least`. `digs` says that the lower vertex should make the room, not the upper.
    bool add(VertexIndex upper, VertexIndex lower, double least, double most, bool digs = false);

    /// The two differ by at most `metres`, unless earlier rules forbid that.
    void tie(VertexIndex a, VertexIndex b, double metres);

    /// The heights nearest to the wished ones that keep every rule: first dug down, then lifted.
    std::vector<double> solve(const std::vector<double>& wished) const;

private:
    struct Rule {
        VertexIndex other;
        double rise;
        bool digs;
    };
    using Rules = std::vector<std::vector<Rule>>;

    /// Lifts vertices until the rules from `starts` onwards hold.
    static void lift(const Rules& rules, std::vector<VertexIndex> starts, std::vector<double>& heights);

    /// Lifts the witness for a new rule. If that would lift `lower` too, the rule cannot hold: it changes
    /// nothing and returns by how much it is too great.
    double tryRise(VertexIndex upper, VertexIndex lower, double rise);

    Rules above_;                  ///< For each vertex, those that it holds up.
    std::vector<double> witness_;  ///< Heights that keep all rules so far.
};

}  // namespace backlot::roads
