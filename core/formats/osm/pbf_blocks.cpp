#include "core/formats/osm/pbf_blocks.h"

#include <fmt/format.h>
#include <protozero/pbf_reader.hpp>

#include <istream>

namespace backlot::osm {
namespace {

// A block is the length of its header, the header, and as much data as the header says.
constexpr std::int64_t kLengthBytes = 4;
constexpr std::int64_t kLargestHeader = 64 * 1024;
constexpr int kDataSizeField = 3;

std::int64_t bigEndian(const std::string& bytes) {
    std::int64_t value = 0;
    for (const unsigned char byte : bytes) {
        value = value * 256 + byte;
    }
    return value;
}

/// Not positive if the header is damaged.
std::int64_t dataSizeIn(const std::string& header) {
    try {
        protozero::pbf_reader fields(header);
        return fields.next(kDataSizeField, protozero::pbf_wire_type::varint) ? fields.get_int32() : 0;
    } catch (const protozero::exception&) {
        return 0;
    }
}

}  // namespace

std::string readBlock(std::istream& stream, PbfBlock block) {
    std::string bytes(static_cast<std::size_t>(block.size), '\0');
    stream.clear();
    stream.seekg(block.offset).read(bytes.data(), block.size);
    return bytes;
}

Result<std::vector<PbfBlock>> listPbfBlocks(std::istream& stream) {
    stream.clear();
    const std::int64_t end = stream.seekg(0, std::ios::end).tellg();
    std::vector<PbfBlock> blocks;
    for (std::int64_t offset = 0; offset < end; offset += blocks.back().size) {
        const auto damaged = [&] {
            return failure(fmt::format("byte {}", offset),
                           offset == 0 ? "not an OpenStreetMap PBF file" : "a block's header is damaged");
        };
        const std::int64_t headerSize = bigEndian(readBlock(stream, {offset, kLengthBytes}));
        if (headerSize > kLargestHeader) {
            return damaged();
        }
        std::int64_t size = kLengthBytes + headerSize;
        if (offset + size <= end) {
            const std::int64_t dataSize = dataSizeIn(readBlock(stream, {offset + kLengthBytes, headerSize}));
            if (dataSize <= 0) {
                return damaged();
            }
            size += dataSize;
        }
        if (offset + size > end) {
            return failure(
                fmt::format("byte {}", end),
                fmt::format("the file is cut short, inside the block that starts at byte {}", offset));
        }
        blocks.push_back({offset, size});
    }
    return blocks;
}

}  // namespace backlot::osm
