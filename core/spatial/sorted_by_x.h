#pragma once

#include "core/base/maths.h"

#include <vector>

namespace backlot {

/// Finds which of some moving things lie near a place. It is cheap enough to build afresh in each frame.
template <class Item>
class SortedByX {
public:
    void add(Vec2 at, const Item& item) { entries_.push_back({at, item}); }

    /// Call it after the last `add`. Of two at one x, the one added first stays first.
    void sort() { std::ranges::stable_sort(entries_, {}, xOf); }

    bool empty() const { return entries_.empty(); }

    /// Visits each item that was added within the bounds, from west to east.
    template <class Visit>
    void forEachIn(const Bounds& bounds, Visit visit) const {
        for (auto entry = std::ranges::lower_bound(entries_, bounds.min.x, {}, xOf);
             entry != entries_.end() && entry->at.x <= bounds.max.x; ++entry) {
            if (bounds.contains(entry->at)) {
                visit(entry->item);
            }
        }
    }

private:
    struct Entry {
        Vec2 at;
        Item item;
    };

    static double xOf(const Entry& entry) { return entry.at.x; }

    std::vector<Entry> entries_;
};

}  // namespace backlot
