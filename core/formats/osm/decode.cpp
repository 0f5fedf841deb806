#include "core/formats/osm/decode.h"

#include <fmt/format.h>
#include <osmium/handler.hpp>
#include <osmium/io/reader.hpp>
#include <osmium/visitor.hpp>

namespace backlot::osm {
namespace {

constexpr int kDecodingThreads = 2;
constexpr std::size_t kMostPoints = 16'000'000;
constexpr std::size_t kMostWays = 2'000'000;

Tags tagsOf(const osmium::OSMObject& object) {
    Tags tags;
    for (const osmium::Tag& tag : object.tags()) {
        tags.pairs.emplace_back(tag.key(), tag.value());
    }
    return tags;
}

Vec2 degreesOf(osmium::Location location) {
    return {location.lon(), location.lat()};
}

struct Collector : osmium::handler::Handler {
    Extract extract;
    std::optional<Id> misplaced;  ///< The first node that is not on the globe.

    void node(const osmium::Node& node) {
        if (!node.visible()) {
            return;
        }
        if (!node.location().valid()) {
            misplaced = misplaced.value_or(node.id());
            return;
        }
        extract.points.push_back({node.id(), degreesOf(node.location())});
        if (node.tags().has_key("highway") || node.tags().has_key("noexit")) {
            extract.roadside.push_back({node.id(), tagsOf(node)});
        }
    }

    void way(const osmium::Way& way) {
        if (!way.visible()) {
            return;
        }
        Way& kept = extract.ways.emplace_back(Way{way.id()});
        for (const osmium::NodeRef& point : way.nodes()) {
            kept.points.push_back(point.ref());
            if (point.location().valid()) {  // Overpass can write positions into the ways.
                extract.points.push_back({point.ref(), degreesOf(point.location())});
            }
        }
        if (way.tags().has_key("highway") || way.tags().has_key("building")) {
            kept.tags = tagsOf(way);
        }
    }

    void relation(const osmium::Relation& relation) {
        const osmium::TagList& tags = relation.tags();
        const bool wanted = tags.has_tag("type", "restriction") || tags.has_key("driving_side") ||
                            (tags.has_tag("type", "multipolygon") && tags.has_key("building"));
        if (!wanted || !relation.visible()) {
            return;
        }
        Relation& kept = extract.relations.emplace_back(Relation{relation.id(), {}, tagsOf(relation)});
        for (const osmium::RelationMember& member : relation.members()) {
            if (member.type() != osmium::item_type::relation) {
                kept.members.push_back(
                    {member.ref(), member.type() == osmium::item_type::way, member.role()});
            }
        }
    }
};

/// Editors write unsorted files, and merged extracts repeat what they share.
template <class Item>
void sortById(std::vector<Item>& items) {
    if (!std::ranges::is_sorted(items, {}, &Item::id)) {
        std::ranges::stable_sort(items, {}, &Item::id);
    }
    items.erase(std::ranges::unique(items, {}, &Item::id).begin(), items.end());
}

}  // namespace

tl::unexpected<Error> overLimit(std::uintmax_t most, std::string_view what) {
    return failure(
        {},
        fmt::format("it has over {} {}, which is the limit; cut out a part with osmium extract", most, what));
}

Result<Extract> decode(const osmium::io::File& file, Progress& progress) {
    osmium::thread::Pool pool(kDecodingThreads);
    osmium::io::Reader reader(file, pool, osmium::osm_entity_bits::nwr, osmium::io::read_meta::no);
    Collector collector;
    const osmium::io::Header header = reader.header();
    for (const osmium::Box& box : header.boxes()) {
        if (box.valid()) {
            collector.extract.declared.add(Bounds{degreesOf(box.bottom_left()), degreesOf(box.top_right())});
        }
    }
    const double size = std::max<double>(1, reader.file_size());
    while (osmium::memory::Buffer buffer = reader.read()) {
        if (progress.cancelled()) {
            return failure({}, kCancelled);
        }
        progress.report("Reading the map", static_cast<double>(reader.offset()) / size);
        osmium::apply(buffer, collector);
        if (collector.extract.points.size() > kMostPoints) {
            return overLimit(kMostPoints, "nodes");
        }
        if (collector.extract.ways.size() + collector.extract.relations.size() > kMostWays) {
            return overLimit(kMostWays, "ways");
        }
    }
    reader.close();
    if (collector.misplaced) {
        return failure(fmt::format("node {}", *collector.misplaced),
                       "its latitude or longitude is missing or out of range");
    }
    sortById(collector.extract.points);
    sortById(collector.extract.roadside);
    sortById(collector.extract.ways);
    sortById(collector.extract.relations);
    return std::move(collector.extract);
}

}  // namespace backlot::osm
