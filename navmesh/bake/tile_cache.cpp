#include "navmesh/bake/tile_cache.h"

#include <xxhash.h>

#include <bit>
#include <fstream>
#include <random>
#include <span>
#include <string>

// A file is a checksum and then 32-bit words. The checksum is seeded with the tile's hash, so it also tells
// one tile from another.

namespace backlot::nav {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::uint32_t>;

/// A tile replaces any other that has its file, which bounds the folder with no need to sweep it.
constexpr std::uint64_t kFiles = 32768;
constexpr std::uint64_t kFormat = 2;               // A file of another fails its checksum.
constexpr std::uintmax_t kLargestFile = 64 << 20;  // bytes

fs::path fileOf(const fs::path& folder, std::uint64_t hash) {
    return folder / (std::to_string(hash % kFiles) + ".tile");
}

std::uint64_t checksumOf(const Words& words, std::uint64_t hash) {
    return XXH3_64bits_withSeed(words.data(), words.size() * sizeof(std::uint32_t), hash + kFormat);
}

struct Writer {
    Words words;

    template <class Whole>
    void whole(const Whole& value) {
        words.push_back(static_cast<std::uint32_t>(value));
    }
    template <class List>
    void size(const List& list) {
        whole(list.size());
    }
    void point(const Vec3& point) {
        // Every bit, since a run must not depend on whether its tiles were baked or read.
        for (const double value : {point.x, point.y, point.z}) {
            whole(std::bit_cast<std::uint64_t>(value));
            whole(std::bit_cast<std::uint64_t>(value) >> 32);
        }
    }
};

struct Reader {
    std::span<const std::uint32_t> words;
    std::size_t used = 0;

    std::uint32_t next() { return used++ < words.size() ? words[used - 1] : 0; }
    template <class Whole>
    void whole(Whole& value) {
        value = static_cast<Whole>(next());
    }
    template <class List>
    void size(List& list) {
        list.resize(std::min<std::size_t>(next(), words.size()));
    }
    void point(Vec3& point) {
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint64_t low = next();
            point[axis] = std::bit_cast<double>(low | std::uint64_t{next()} << 32);
        }
    }
};

/// The layout of a file, for both directions.
template <class Stream, class AnyTile>
void transfer(Stream& stream, AnyTile& tile) {
    stream.whole(tile.key.x);
    stream.whole(tile.key.y);
    stream.size(tile.polygons);
    for (auto& polygon : tile.polygons) {
        stream.whole(polygon.area);
        stream.whole(polygon.firstTriangle);
        stream.whole(polygon.triangleCount);
        stream.whole(polygon.cornerCount);
        for (std::size_t i = 0; i < std::min<std::size_t>(polygon.cornerCount, kMostCorners); ++i) {
            stream.point(polygon.corners[i]);
            stream.whole(polygon.neighbours[i]);
        }
    }
    stream.size(tile.triangles);
    for (auto& triangle : tile.triangles) {
        stream.whole(triangle.area);
        for (auto& corner : triangle.corners) {
            stream.point(corner);
        }
    }
}

}  // namespace

std::optional<Tile> loadTile(const fs::path& folder, std::uint64_t hash) {
    const fs::path path = fileOf(folder, hash);
    std::uint64_t checksum = 0;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size <= sizeof checksum || size > kLargestFile) {
        return std::nullopt;
    }
    Words words((size - sizeof checksum) / sizeof(std::uint32_t));
    std::ifstream file(path, std::ios::binary);
    file.read(reinterpret_cast<char*>(&checksum), sizeof checksum);
    file.read(reinterpret_cast<char*>(words.data()), std::span(words).size_bytes());
    if (!file || checksum != checksumOf(words, hash)) {
        return std::nullopt;
    }
    Tile tile{.hash = hash};
    Reader reader{words};
    transfer(reader, tile);
    return reader.used == words.size() ? std::optional(std::move(tile)) : std::nullopt;
}

void saveTile(const fs::path& folder, const Tile& tile) {
    Writer writer;
    transfer(writer, tile);
    const std::uint64_t checksum = checksumOf(writer.words, tile.hash);

    std::error_code error;
    fs::create_directories(folder, error);
    const fs::path draft = folder / (std::to_string(std::random_device()()) + ".draft");
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(&checksum), sizeof checksum);
    file.write(reinterpret_cast<const char*>(writer.words.data()), std::span(writer.words).size_bytes());
    file.close();
    if (file) {
        fs::rename(draft, fileOf(folder, tile.hash), error);
    }
    if (!file || error) {
        fs::remove(draft, error);
    }
}

}  // namespace backlot::nav
