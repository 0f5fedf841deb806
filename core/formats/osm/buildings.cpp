#include "core/formats/osm/buildings.h"

#include "core/formats/osm/tag_values.h"

#include <set>

namespace backlot::osm {
namespace {

constexpr double kStorey = 3;      // m
constexpr double kTallest = 1000;  // m

using Ring = std::vector<Id>;

double usualHeight(std::string_view kind) {
    if (isAnyOf(kind,
                {"garage", "garages", "shed", "hut", "carport", "kiosk", "cabin", "greenhouse", "service"})) {
        return kStorey;
    }
    if (isAnyOf(kind, {"house", "detached", "semidetached_house", "bungalow", "terrace", "farm"})) {
        return 2 * kStorey;
    }
    if (isAnyOf(kind, {"apartments", "office", "hotel", "hospital", "church", "cathedral"})) {
        return 5 * kStorey;
    }
    return Building().height;
}

/// Metres, from a tag that gives a length or else from one that counts storeys.
std::optional<double> heightIn(const Tags& tags, std::string_view lengthKey, std::string_view storeysKey) {
    for (const double height :
         {parseLength(tags[lengthKey]).value_or(0), parseNumber(tags[storeysKey]).value_or(0) * kStorey}) {
        if (height >= 1 && height <= kTallest) {
            return height;
        }
    }
    return std::nullopt;
}

void readHeights(const Tags& tags, Plot& plot) {
    constexpr double kCanopyTop = 5;      // m
    constexpr double kCanopyDepth = 0.5;  // m
    const std::optional<double> top = heightIn(tags, "height", "building:levels");
    if (tags["building"] == "roof") {
        plot.floor = std::max(top.value_or(0), kCanopyTop) - kCanopyDepth;
        plot.height = kCanopyDepth;
        return;
    }
    plot.floor = heightIn(tags, "min_height", "building:min_level").value_or(0);
    plot.height =
        top && *top >= plot.floor + kCanopyDepth ? *top - plot.floor : usualHeight(tags["building"]);
}

bool isUnderground(const Tags& tags) {
    return tags["location"] == "underground" ||
           (parseNumber(tags["layer"]).value_or(0) < 0 && !heightIn(tags, "height", "building:levels"));
}

/// Joins lines end to end into closed rings; nothing if one stays open.
std::optional<std::vector<Ring>> closeRings(std::vector<Ring> lines) {
    std::vector<Ring> rings;
    while (!lines.empty()) {
        Ring ring = std::move(lines.front());
        lines.erase(lines.begin());
        while (ring.front() != ring.back()) {
            const auto next = std::ranges::find_if(lines, [&](const Ring& line) {
                return line.front() == ring.back() || line.back() == ring.back();
            });
            if (next == lines.end()) {
                return std::nullopt;
            }
            if (next->front() != ring.back()) {
                std::ranges::reverse(*next);
            }
            ring.insert(ring.end(), next->begin() + 1, next->end());
            lines.erase(next);
        }
        ring.pop_back();
        rings.push_back(std::move(ring));
    }
    return rings;
}

/// The outlines that the ways form, or the kind of omission if they do not.
tl::expected<std::vector<Outline>, std::string_view> outlinesOf(const Extract& extract,
                                                                const std::vector<Id>& ways) {
    constexpr std::string_view kOpen = "buildings left out whose outlines do not close";
    std::vector<Ring> lines;
    for (const Id id : ways) {
        const Way* way = findById(extract.ways, id);
        if (way == nullptr || way->points.empty()) {
            return tl::unexpected(kMissingNodes);
        }
        lines.push_back(way->points);
    }
    const std::optional<std::vector<Ring>> rings = closeRings(std::move(lines));
    if (!rings) {
        return tl::unexpected(kOpen);
    }
    std::vector<Outline> outlines;
    for (const Ring& ring : *rings) {
        Outline& outline = outlines.emplace_back();
        for (const Id id : ring) {
            const Point* point = findById(extract.points, id);
            if (point == nullptr) {
                return tl::unexpected(kMissingNodes);
            }
            outline.push_back(point->degrees);
        }
        if (outline.size() < 3) {
            return tl::unexpected(kOpen);
        }
    }
    return outlines;
}

struct PlotFinder {
    const Extract& extract;
    const std::optional<Bounds>& crop;
    Omissions& omissions;
    std::vector<Plot> plots;

    /// Returns whether the building could be made of its ways.
    bool add(Plot plot, const Tags& tags, const std::vector<Id>& outerWays,
             const std::vector<Id>& innerWays) {
        const auto outer = outlinesOf(extract, outerWays);
        if (!outer || isUnderground(tags)) {
            omissions.add(outer ? "underground buildings left out" : outer.error(),
                          plot.isRelation ? "relation" : "way", plot.id);
            return false;
        }
        readHeights(tags, plot);
        const std::vector<Outline> inner = outlinesOf(extract, innerWays).value_or(std::vector<Outline>());
        for (const Outline& outline : *outer) {
            if (!crop || crop->contains(boundsOf(outline).centre())) {
                plot.outline = outline;
                plot.courtyards = inner;
                std::erase_if(plot.courtyards, [&](const Outline& courtyard) {
                    return !boundsOf(outline).contains(boundsOf(courtyard).centre());
                });
                plots.push_back(plot);
            }
        }
        return true;
    }
};

}  // namespace

std::vector<Plot> findPlots(const Extract& extract, const std::optional<Bounds>& crop, Omissions& omissions) {
    PlotFinder finder{extract, crop, omissions};
    std::set<Id> outlinesOfRelations;  // Older data tags these as buildings too.
    for (const Relation& relation : extract.relations) {
        if (relation.tags["type"] != "multipolygon" || !isSet(relation.tags["building"])) {
            continue;
        }
        std::vector<Id> outer;
        std::vector<Id> inner;
        for (const Member& member : relation.members) {
            if (member.isWay && isAnyOf(member.role, {"outer", "inner", ""})) {
                (member.role == "inner" ? inner : outer).push_back(member.id);
            }
        }
        if (finder.add({true, relation.id}, relation.tags, outer, inner)) {
            outlinesOfRelations.insert(outer.begin(), outer.end());
        }
    }
    for (const Way& way : extract.ways) {
        if (isSet(way.tags["building"]) && !outlinesOfRelations.contains(way.id)) {
            finder.add({false, way.id}, way.tags, {way.id}, {});
        }
    }
    return std::move(finder.plots);
}

}  // namespace backlot::osm
