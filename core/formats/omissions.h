#pragma once

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace backlot {

/// Counts what an import or an export leaves out or changes, so that each kind makes one warning.
class Omissions {
public:
    /// `what` must be a literal. `kind` and `id` name the case, as in "way" and 42.
    template <class Id>
    void add(std::string_view what, std::string_view kind, const Id& id) {
        auto found = std::ranges::find(counts_, what, &Count::what);
        if (found == counts_.end()) {
            found = counts_.insert(found, {what, fmt::format("{} {}", kind, id)});
        }
        ++found->count;
    }

    /// Something that concerns the whole file.
    void note(std::string sentence) { notes_.push_back(std::move(sentence)); }

    /// Each names its first case as the place.
    std::vector<Error> warnings(const std::string& file) const {
        std::vector<Error> all;
        all.reserve(notes_.size() + counts_.size());
        for (const std::string& sentence : notes_) {
            all.push_back({file, {}, sentence});
        }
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
    std::vector<std::string> notes_;
};

}  // namespace backlot
