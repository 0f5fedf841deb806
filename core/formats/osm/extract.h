#pragma once

#include "core/base/error.h"
#include "core/base/maths.h"
#include "core/base/progress.h"

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

// The contents of an OpenStreetMap file, free of the library that reads it.

namespace backlot::osm {

using Id = std::int64_t;

inline constexpr std::string_view kMissingNodes =
    "roads cut short and buildings left out where nodes are missing, as at the edge of any extract";

struct Tags {
    std::vector<std::pair<std::string, std::string>> pairs;

    /// Empty if the key is absent.
    std::string_view operator[](std::string_view key) const {
        const auto found = std::ranges::find_if(pairs, [&](const auto& pair) { return pair.first == key; });
        return found == pairs.end() ? std::string_view() : found->second;
    }
};

struct Point {
    Id id = 0;
    Vec2 degrees{0};  ///< Longitude and latitude.
};

struct TaggedPoint {
    Id id = 0;
    Tags tags;
};

struct Way {
    Id id = 0;
    std::vector<Id> points;
    Tags tags;  ///< Kept only for roads and buildings.
};

struct Member {
    Id id = 0;
    bool isWay = false;
    std::string role;
};

struct Relation {
    Id id = 0;
    std::vector<Member> members;
    Tags tags;
};

/// Every list is sorted by id. OpenStreetMap's nodes are called points here, as a map has nodes of its own.
struct Extract {
    std::vector<Point> points;
    std::vector<TaggedPoint> roadside;  ///< Signals, signs and the like.
    std::vector<Way> ways;
    std::vector<Relation>
        relations;    ///< Turn restrictions, buildings, and countries with their driving sides.
    Bounds declared;  ///< Degrees; the area that the file says it covers, if it does.
};

/// Null if the sorted list has no such id.
template <class Item>
const Item* findById(const std::vector<Item>& items, Id id) {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    return found != items.end() && found->id == id ? &*found : nullptr;
}

Result<Extract> readExtract(const std::filesystem::path& file, Progress& progress);

}  // namespace backlot::osm
