#pragma once

#include "core/base/error.h"
#include "core/formats/osm/extract.h"

#include <fmt/format.h>

namespace backlot::osm {

/// Counts what an import leaves out or changes, so that each kind makes one warning.
class Omissions {
public:
    /// `what` must be a literal; `kind` is "node", "way" or "relation".
    void add(std::string_view what, std::string_view kind, Id id) {
        auto found = std::ranges::find(counts_, what, &Count::what);
        if (found == counts_.end()) {
            found = counts_.insert(found, {what, fmt::format("{} {}", kind, id)});
        }
        ++found->count;
    }

    /// Each names its first case as the place.
    std::vector<Error> warnings(const std::string& file) const {
        std::vector<Error> all;
        all.reserve(counts_.size());
        for (const Count& each : counts_) {
            all.push_back({file, each.count > 1 ? each.first + " and others" : each.first,
                           fmt::format("{}: {}", each.what, each.count)});
        }
        return all;
    }

private:
    struct Count {
        std::string_view what;
        std::string first;
        std::size_t count = 0;
    };
    std::vector<Count> counts_;
};

inline constexpr std::string_view kMissingNodes =
    "roads cut short and buildings left out where nodes are missing, as at the edge of any extract";

}  // namespace backlot::osm
