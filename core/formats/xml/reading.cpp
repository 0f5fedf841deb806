#include "core/formats/xml/reading.h"

#include "core/scene/files.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>
#include <pugixml.hpp>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace backlot::xml {
namespace {

struct Fault {
    std::ptrdiff_t offset = 0;
    std::string cause;
};

Result<std::string> unzipped(std::string bytes) {
    constexpr int kGzipOnly = MAX_WBITS + 16;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (!bytes.starts_with("\x1F\x8B") || inflateInit2(&stream, kGzipOnly) != Z_OK) {
        return bytes;
    }
    std::string text;
    int status = Z_OK;
    for (std::array<char, 1 << 16> buffer{}; status == Z_OK && text.size() <= kMaxBytes;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        text.append(buffer.data(), buffer.size() - stream.avail_out);
        if (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in == 0x1F) {
            status = inflateReset(&stream);  // Parallel compressors write several members.
        }
    }
    inflateEnd(&stream);
    if (text.size() > kMaxBytes) {
        return failure({}, fmt::format("it unpacks to over {} MB, which is the limit", kMaxBytes >> 20));
    }
    if (status != Z_STREAM_END) {
        return failure(fmt::format("byte {}", bytes.size() - stream.avail_in),
                       "its compressed data is damaged or cut short");
    }
    return text;
}

Result<> readText(const std::string& text, std::string_view root, const std::function<void(Element)>& read) {
    constexpr std::ptrdiff_t kMostElements = 6'000'000;
    const auto refuse = [&](const Fault& fault) {
        const auto end = text.begin() + std::clamp<std::ptrdiff_t>(fault.offset, 0, std::ssize(text));
        return failure(fmt::format("line {}", std::count(text.begin(), end, '\n') + 1), fault.cause);
    };
    if (std::ranges::count(text, '<') > kMostElements) {
        return failure({}, fmt::format("it has over {} tags, which is the limit", kMostElements));
    }
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed =
            document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed) {
        return refuse({parsed.offset, "this is not well-formed XML: " + lowerCase(parsed.description())});
    }
    try {
        const Element top(document.document_element().internal_object());
        if (top.name() != root) {
            top.fail(fmt::format("expected <{}> as the top element", root));
        }
        read(top);
        return {};
    } catch (const Fault& fault) {
        return refuse(fault);
    }
}

}  // namespace

std::string_view Element::name() const {
    return pugi::xml_node(node_).name();
}

Element Element::child(const char* name) const {
    return Element(pugi::xml_node(node_).child(name).internal_object());
}

std::vector<Element> Element::children(const char* name) const {
    std::vector<Element> found;
    for (const pugi::xml_node node : pugi::xml_node(node_).children()) {
        if (node.type() == pugi::node_element && (name == nullptr || std::string_view(node.name()) == name)) {
            found.emplace_back(node.internal_object());
        }
    }
    return found;
}

bool Element::has(const char* attribute) const {
    return !text(attribute).empty();
}

std::string_view Element::text(const char* attribute) const {
    return pugi::xml_node(node_).attribute(attribute).value();
}

std::string_view Element::requiredText(const char* attribute) const {
    if (!has(attribute)) {
        fail(fmt::format("it needs the attribute {}", inQuotes(attribute)));
    }
    return text(attribute);
}

double Element::number(const char* attribute, std::optional<double> fallback) const {
    const std::optional<double> value =
        fallback && !has(attribute) ? fallback : numberIn(requiredText(attribute));
    if (!value) {
        fail(fmt::format("{} must be a number, not {}", inQuotes(attribute), inQuotes(text(attribute))));
    }
    return *value;
}

int Element::whole(const char* attribute, std::optional<int> fallback) const {
    const double value = number(attribute, fallback);
    if (value != std::round(value) || std::abs(value) > 1e9) {
        fail(
            fmt::format("{} must be a whole number, not {}", inQuotes(attribute), inQuotes(text(attribute))));
    }
    return static_cast<int>(value);
}

void Element::fail(const std::string& cause) const {
    const std::string id = has("id") ? " id=" + inQuotes(text("id")) : "";
    throw Fault{pugi::xml_node(node_).offset_debug(), fmt::format("<{}{}>: {}", name(), id, cause)};
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        parts.push_back(text.substr(first, text.find_first_of(separators, first) - first));
        first = text.find_first_not_of(separators, first + parts.back().size());
    }
    return parts;
}

Result<> readFile(const std::filesystem::path& file, std::string_view root,
                  const std::function<void(Element)>& read) {
    const Result<std::string> text = readWholeFile(file, kMaxBytes).and_then(unzipped).map(decodeText);
    return text.and_then([&](const std::string& own) { return readText(own, root, read); });
}

}  // namespace backlot::xml
