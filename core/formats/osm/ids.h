#pragma once

#include "core/formats/osm/extract.h"

#include <fmt/core.h>

#include <map>

namespace backlot::osm {

/// Names things after the OpenStreetMap objects that they are made of.
class Ids {
public:
    /// "w42" for the first thing made of way 42, then "w42_2" and so on.
    std::string next(std::string_view prefix, Id id) {
        std::string name = fmt::format("{}{}", prefix, id);
        const int count = ++counts_[name];
        return count == 1 ? name : fmt::format("{}_{}", name, count);
    }

private:
    std::map<std::string, int> counts_;
};

}  // namespace backlot::osm
