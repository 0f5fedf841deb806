#include "core/formats/osm/extract.h"

#include "core/formats/osm/decode.h"
#include "core/formats/osm/pbf_blocks.h"
#include "core/scene/text_encoding.h"

#include <fmt/format.h>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>

#include <fstream>

namespace backlot::osm {
namespace {

namespace fs = std::filesystem;

// docs/limits.md states these.
constexpr std::uintmax_t kMostPbfBytes = std::uintmax_t{256} << 20;
constexpr std::uintmax_t kMostXmlBytes = std::uintmax_t{1} << 30;
constexpr std::size_t kMostBytesHeld = std::size_t{256} << 20;  // Of XML that has to be read whole.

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
    const std::string extension = lowerCase(file.extension().string());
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

/// Gives `take` the unpacked text in pieces, until it returns false. False if the packing is damaged.
bool unpack(const osmium::io::File& file, const std::function<bool(const std::string&)>& take) {
    if (file.buffer()) {
        take({file.buffer(), file.buffer_size()});
        return true;
    }
    try {
        const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
            file.compression(), osmium::io::detail::open_for_reading(file.filename()));
        for (std::string piece = source->read(); !piece.empty() && take(piece); piece = source->read()) {
        }
        source->close();  // Only this tells of a file that is cut short.
        return true;
    } catch (const osmium::io_error&) {
        return false;
    }
}

/// As much as is intact, up to a little over kMostBytesHeld.
std::string startOfText(const osmium::io::File& file) {
    std::string text;
    unpack(file, [&](const std::string& piece) { return (text += piece).size() <= kMostBytesHeld; });
    return text;
}

/// Osmium quotes a bad attribute's value but does not say where it stands, so the text is searched for it.
std::string placeOfBadValue(const osmium::io::File& file, std::string_view message) {
    const std::size_t open = message.find('\'');
    const std::size_t close = message.rfind('\'');
    const std::string_view value = open < close ? message.substr(open + 1, close - open - 1) : "";
    const std::string text = startOfText(file);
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
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return failure(placeOfBadBlock(stream, *blocks), fmt::format("damaged block: {}", error.what()));
    }
}

/// A text editor saves in its own encoding, and leaves the declaration as it was. Empty if that cannot be
/// the fault.
std::string reencoded(const osmium::io::File& file) {
    const std::string original = startOfText(file);
    std::string text = original.size() <= kMostBytesHeld ? decodeText(original) : "";
    if (const std::size_t end = text.find("?>"); text.starts_with("<?xml") && end != std::string::npos) {
        text.replace(0, end + 2, end + 2, ' ');  // Columns stay where they are.
    }
    return text;
}

Result<Extract> readXml(const osmium::io::File& file, Progress& progress) {
    try {
        return decode(file, progress);
    } catch (const osmium::xml_error& error) {
        if (error.line == 0) {
            return failure(placeOfBadValue(file, error.what()),
                           fmt::format("not OpenStreetMap XML: {}", error.what()));
        }
        const XML_Error code = error.error_code;
        const bool ofEncoding = code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNKNOWN_ENCODING ||
                                code == XML_ERROR_INCORRECT_ENCODING;
        if (const std::string text = ofEncoding && !file.buffer() ? reencoded(file) : ""; !text.empty()) {
            return readXml(osmium::io::File(text.data(), text.size(), "osm"), progress);
        }
        const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        return failure(fmt::format("line {}, column {}", error.line, error.column + 1),
                       cut ? "the file is cut short" : "malformed XML: " + error.error_string);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return failure(placeOfBadValue(file, error.what()), error.what());
    }
}

/// A packed file is unpacked once only to be measured, which costs no memory.
Result<> checkSize(const osmium::io::File& file, std::uintmax_t bytes, const Progress& progress) {
    if (file.format() == osmium::io::file_format::pbf) {
        return bytes > kMostPbfBytes ? overLimit(kMostPbfBytes >> 20, "MiB") : Result<>();
    }
    if (file.compression() != osmium::io::file_compression::none) {
        bytes = 0;
        if (!unpack(file, [&](const std::string& piece) {
                return (bytes += piece.size()) <= kMostXmlBytes && !progress.cancelled();
            })) {
            return failure(fmt::format("byte {} of the unpacked text", bytes),
                           "the compressed data is damaged or cut short");
        }
    }
    return bytes > kMostXmlBytes ? overLimit(kMostXmlBytes >> 20, "MiB of XML") : Result<>();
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
    return checkSize(source, fs::file_size(absolute, problem), progress).and_then([&] {
        return source.format() == osmium::io::file_format::pbf ? readPbf(source, stream, progress)
                                                               : readXml(source, progress);
    });
}

}  // namespace backlot::osm
