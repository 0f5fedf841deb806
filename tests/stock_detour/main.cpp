// Loads a .navmesh file as a game would, with Detour alone.
//   stock_detour FILE X Y Z X Y Z...
// For each two points it prints whether the path is complete, its length, and its start's height.

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

using Point = std::array<float, 3>;

template <class Value>
Value take(std::istream& file) {
    Value value{};
    file.read(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

bool load(std::istream& file, dtNavMesh& mesh) {
    const auto [magic, version, tiles] = take<std::array<std::int32_t, 3>>(file);
    const auto params = take<dtNavMeshParams>(file);
    bool fine = magic == 0x4D534554 && version == 1 && dtStatusSucceed(mesh.init(&params));
    for (int i = 0; fine && i < tiles; ++i) {
        const auto ref = take<dtTileRef>(file);
        const auto size = take<std::int32_t>(file);
        auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
        fine = file.read(reinterpret_cast<char*>(data), size) &&
               dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, ref, nullptr));
    }
    return fine && file.peek() == EOF;
}

void printPath(const dtNavMeshQuery& query, std::array<Point, 2> ends) {
    constexpr int kMost = 4096;
    const Point reach{1, 2, 1};
    const dtQueryFilter filter;
    std::array<dtPolyRef, 2> refs{};
    for (const std::size_t end : {0, 1}) {
        query.findNearestPoly(Point(ends[end]).data(), reach.data(), &filter, &refs[end], ends[end].data());
    }
    std::vector<dtPolyRef> corridor(kMost);
    std::vector<Point> points(kMost);
    int polygons = 0;
    int count = 0;
    query.findPath(refs[0], refs[1], ends[0].data(), ends[1].data(), &filter, corridor.data(), &polygons,
                   kMost);
    query.findStraightPath(ends[0].data(), ends[1].data(), corridor.data(), polygons, points[0].data(),
                           nullptr, nullptr, &count, kMost);
    double length = 0;
    for (int i = 1; i < count; ++i) {
        length += std::hypot(points[i][0] - points[i - 1][0], points[i][2] - points[i - 1][2]);
    }
    std::cout << (polygons > 0 && corridor[polygons - 1] == refs[1]) << ' ' << length << ' ' << ends[0][1]
              << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    std::ifstream file(argc > 1 ? argv[1] : "", std::ios::binary);
    dtNavMesh mesh;
    dtNavMeshQuery query;
    if (!load(file, mesh) || dtStatusFailed(query.init(&mesh, 65535))) {
        std::cerr << "the navmesh does not load\n";
        return 1;
    }
    for (int first = 2; first + 6 <= argc; first += 6) {
        std::array<Point, 2> ends{};
        for (int i = 0; i < 6; ++i) {
            ends[i / 3][i % 3] = std::stof(argv[first + i]);
        }
        printPath(query, ends);
    }
    return 0;
}
