#include "core/formats/osm/extract.h"

#include "core/formats/osm/pbf_blocks.h"

#include <fmt/format.h>
#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

#include <fstream>

namespace backlot::osm {
namespace {

namespace fs = std::filesystem;

constexpr int kDecodingThreads = 2;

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

/// Throws whatever osmium throws.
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

/// The first bytes tell the encoding, so a download that a browser unpacked but did not rename still opens.
const char* encodingOf(const fs::path& file, std::istream& stream) {
    std::string start(16, '\0');
    stream.read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start.starts_with("\x1f\x8b")) {
        return "osm.gz";
    }
    if (start.starts_with("BZh")) {
        return "osm.bz2";
    }
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    const bool isPbf =
        start.find("OSMHeader") != std::string::npos || (extension == ".pbf" && start[0] != '<');
    return isPbf ? "pbf" : "osm";
}

/// Osmium does not say which block it failed on, so each is tried alone behind the header block.
std::string placeOfBadBlock(std::istream& stream, const std::vector<PbfBlock>& blocks) {
    const std::string header = readBlock(stream, blocks.front());
    for (const PbfBlock& block : blocks) {
        const std::string bytes = block.offset == 0 ? header : header + readBlock(stream, block);
        try {
            Progress unwatched;
            (void)decode(osmium::io::File(bytes.data(), bytes.size(), "pbf"), unwatched);
        } catch (const std::exception&) {
            return fmt::format("byte {}", block.offset);
        }
    }
    return "byte 0";
}

/// Osmium quotes a bad attribute's value but does not say where it stands, so the text is searched for it.
std::string placeOfBadValue(const osmium::io::File& file, std::string_view message) {
    const std::size_t open = message.find('\'');
    const std::size_t close = message.rfind('\'');
    const std::string_view value = open < close ? message.substr(open + 1, close - open - 1) : "";
    std::string text;
    try {
        const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
            file.compression(), osmium::io::detail::open_for_reading(file.filename()));
        for (std::string chunk = source->read(); !chunk.empty(); chunk = source->read()) {
            text += chunk;
        }
    } catch (const std::exception&) {
        return fmt::format("byte {} of the unpacked text", text.size());
    }
    std::size_t at =
        open < close ? std::min(text.find(fmt::format("{}\"", value)), text.find(fmt::format("{}'", value)))
                     : text.find("<osm");
    at = at == std::string::npos ? 0 : at;
    const std::string_view before = std::string_view(text).substr(0, at);
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, at - before.rfind('\n'));
}

Result<Extract> readPbf(const osmium::io::File& file, std::istream& stream, Progress& progress) {
    const Result<std::vector<PbfBlock>> blocks = listPbfBlocks(stream);
    if (!blocks) {
        return failure(blocks.error());
    }
    try {
        return decode(file, progress);
    } catch (const std::exception& error) {
        return failure(placeOfBadBlock(stream, *blocks), fmt::format("damaged block: {}", error.what()));
    }
}

Result<Extract> readXml(const osmium::io::File& file, Progress& progress) {
    constexpr const char* kBadPacking = "the compressed data is damaged or cut short";
    try {
        return decode(file, progress);
    } catch (const osmium::xml_error& error) {
        if (error.line == 0) {
            return failure(placeOfBadValue(file, error.what()),
                           fmt::format("not OpenStreetMap XML: {}", error.what()));
        }
        const bool cut =
            error.error_code == XML_ERROR_NO_ELEMENTS || error.error_code == XML_ERROR_UNCLOSED_TOKEN;
        return failure(fmt::format("line {}, column {}", error.line, error.column + 1),
                       cut ? "the file is cut short" : "malformed XML: " + error.error_string);
    } catch (const osmium::gzip_error&) {
        return failure(placeOfBadValue(file, {}), kBadPacking);
    } catch (const osmium::bzip2_error&) {
        return failure(placeOfBadValue(file, {}), kBadPacking);
    } catch (const std::exception& error) {
        return failure(placeOfBadValue(file, error.what()), error.what());
    }
}

}  // namespace

Result<Extract> readExtract(const fs::path& file, Progress& progress) {
    std::error_code problem;
    // Osmium would fetch a name that starts like a URL, and read "-" from the terminal. An absolute path is
    // neither.
    const fs::path absolute = fs::absolute(file, problem);
    if (!fs::exists(absolute, problem)) {
        return failure({}, problem ? problem.message() : "no such file");
    }
    if (!fs::is_regular_file(absolute, problem)) {
        return failure({}, "not a regular file");
    }
    std::ifstream stream(absolute, std::ios::binary);
    if (!stream) {
        return failure({}, "the file cannot be read");
    }
    if (fs::file_size(absolute, problem) == 0) {
        return failure("byte 0", "the file is empty");
    }
    const osmium::io::File source(absolute.string(), encodingOf(absolute, stream));
    return source.format() == osmium::io::file_format::pbf ? readPbf(source, stream, progress)
                                                           : readXml(source, progress);
}

}  // namespace backlot::osm
