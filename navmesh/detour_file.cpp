#include "navmesh/detour_file.h"

#include "navmesh/plane.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <memory>

namespace backlot::nav {
namespace {

constexpr unsigned short kNoIndex = 0xFFFF;
constexpr double kSamePlace = 1e-3;  // m

Vec3 yUp(Vec3 point) {
    return {point.x, point.z, -point.y};
}

void append(std::vector<float>& floats, Vec3 point) {
    floats.insert(floats.end(),
                  {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
}

template <class... Values>
void put(std::string& bytes, const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// The links, as Detour's builder takes them. It picks those that start in each tile.
struct LinkArrays {
    std::vector<float> ends;
    std::vector<float> reaches;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    std::vector<unsigned char> directions;
    std::vector<unsigned int> ids;
};

/// One tile, as Detour's builder takes it.
class TileArrays {
public:
    TileArrays(const Tile& tile, const Settings& settings)
        : settings_(settings), step_(settings.tileSize / std::round(settings.tileSize / settings.cellSize)) {
        for (const Triangle& triangle : tile.triangles) {
            for (const Vec3 corner : triangle.corners) {
                low_.y = std::min(low_.y, corner.z);
                top_ = std::max(top_, corner.z);
            }
        }
        low_ = {tile.key.x * settings.tileSize, low_.y - settings.agentClimb,
                -(tile.key.y + 1) * settings.tileSize};
        for (const Polygon& polygon : tile.polygons) {
            addPolygon(polygon);
            addDetail(polygon,
                      std::span(tile.triangles).subspan(polygon.firstTriangle, polygon.triangleCount));
        }
    }

    /// Empty if Detour refuses it.
    std::string build(glm::ivec2 place, const LinkArrays& links) const {
        dtNavMeshCreateParams params{};
        params.verts = vertices_.data();
        params.vertCount = static_cast<int>(vertices_.size() / 3);
        params.polys = polygons_.data();
        params.polyAreas = areas_.data();
        const std::vector<unsigned short> flags(areas_.size(), kWalkFlag);
        params.polyFlags = flags.data();
        params.polyCount = static_cast<int>(areas_.size());
        params.nvp = kMostCorners;
        params.detailMeshes = details_.data();
        params.detailVerts = detailVertices_.data();
        params.detailVertsCount = static_cast<int>(detailVertices_.size() / 3);
        params.detailTris = detailTriangles_.data();
        params.detailTriCount = static_cast<int>(detailTriangles_.size() / 4);
        params.offMeshConVerts = links.ends.data();
        params.offMeshConRad = links.reaches.data();
        params.offMeshConFlags = links.flags.data();
        params.offMeshConAreas = links.areas.data();
        params.offMeshConDir = links.directions.data();
        params.offMeshConUserID = links.ids.data();
        params.offMeshConCount = static_cast<int>(links.ids.size());
        params.tileX = place.x;
        params.tileY = place.y;
        const Vec3 high(low_.x + settings_.tileSize, top_ + settings_.agentClimb,
                        low_.z + settings_.tileSize);
        for (int axis = 0; axis < 3; ++axis) {
            params.bmin[axis] = static_cast<float>(low_[axis]);
            params.bmax[axis] = static_cast<float>(high[axis]);
        }
        params.walkableHeight = static_cast<float>(settings_.agentHeight);
        params.walkableRadius = static_cast<float>(settings_.agentRadius);
        params.walkableClimb = static_cast<float>(settings_.agentClimb);
        params.cs = static_cast<float>(step_);
        params.ch = static_cast<float>(heightStep());
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        const bool built = fits_ && dtCreateNavMeshData(&params, &data, &size);
        const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, dtFree);
        return built ? std::string(reinterpret_cast<const char*>(data), size) : std::string();
    }

private:
    double heightStep() const { return std::max(0.01, (top_ + settings_.agentClimb - low_.y) / kNoIndex); }

    glm::ivec3 cellOf(Vec3 corner) const {
        return glm::round((yUp(corner) - low_) / Vec3(step_, heightStep(), step_));
    }

    /// The side of the tile along which an edge runs, as Detour numbers them.
    unsigned short borderCode(Vec3 from, Vec3 to) const {
        constexpr unsigned short kPortal = 0x8000;
        const glm::ivec3 a = cellOf(from);
        const glm::ivec3 b = cellOf(to);
        return kPortal | (a.x == b.x ? (a.x == 0 ? 0 : 2) : (a.z == 0 ? 3 : 1));
    }

    void addPolygon(const Polygon& polygon) {
        const std::size_t first = polygons_.size();
        polygons_.resize(first + 2 * kMostCorners, kNoIndex);
        areas_.push_back(static_cast<unsigned char>(polygon.area));
        for (std::uint32_t i = 0; i < polygon.cornerCount; ++i) {
            const glm::ivec3 cell = cellOf(polygon.corners[i]);
            const auto [entry, isNew] = indexOf_.try_emplace({cell.x, cell.y, cell.z}, indexOf_.size());
            if (isNew) {
                vertices_.insert(vertices_.end(), entry->first.begin(), entry->first.end());
            }
            polygons_[first + i] = static_cast<unsigned short>(entry->second);
            if (const std::int32_t beyond = polygon.neighbours[i]; beyond != kWall) {
                polygons_[first + kMostCorners + i] =
                    beyond == kTileBorder
                        ? borderCode(polygon.corners[i], polygon.corners[(i + 1) % polygon.cornerCount])
                        : static_cast<unsigned short>(beyond);
            }
        }
    }

    static bool isOnOutline(std::span<const Vec3> corners, Vec3 a, Vec3 b) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 next = corners[(i + 1) % corners.size()];
            const double most = kSamePlace * glm::distance(Vec2(corners[i]), Vec2(next));
            if (std::abs(side(corners[i], next, a)) < most && std::abs(side(corners[i], next, b)) < most) {
                return true;
            }
        }
        return false;
    }

    /// Its vertices start with the polygon's own, and bytes index them.
    void addDetail(const Polygon& polygon, std::span<const Triangle> triangles) {
        const std::span<const Vec3> corners = std::span(polygon.corners).first(polygon.cornerCount);
        std::vector<Vec3> points(corners.begin(), corners.end());
        const std::size_t firstTriangle = detailTriangles_.size() / 4;
        for (const Triangle& triangle : triangles) {
            unsigned char outlineBits = 0;
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 corner = triangle.corners[i];
                const auto found = std::ranges::find_if(points, [&](Vec3 point) {
                    return glm::distance(Vec2(point), Vec2(corner)) < kSamePlace;
                });
                detailTriangles_.push_back(static_cast<unsigned char>(found - points.begin()));
                points.insert(points.end(), found == points.end() ? 1 : 0, corner);
                outlineBits |= isOnOutline(corners, corner, triangle.corners[(i + 1) % 3]) ? 1U << 2 * i : 0;
            }
            detailTriangles_.push_back(outlineBits);
        }
        for (const std::size_t number :
             {detailVertices_.size() / 3, points.size(), firstTriangle, triangles.size()}) {
            details_.push_back(static_cast<unsigned int>(number));
        }
        std::ranges::for_each(points, [&](Vec3 point) { append(detailVertices_, yUp(point)); });
        fits_ = fits_ && std::max(points.size(), triangles.size()) <= UINT8_MAX;
    }

    const Settings& settings_;
    double step_;
    Vec3 low_{kNever};
    double top_ = -kNever;
    bool fits_ = true;
    std::map<std::array<int, 3>, std::size_t> indexOf_;
    std::vector<unsigned short> vertices_;
    std::vector<unsigned short> polygons_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned int> details_;
    std::vector<float> detailVertices_;
    std::vector<unsigned char> detailTriangles_;
};

LinkArrays arraysOf(std::span<const Link> links, const Settings& settings,
                    std::vector<std::size_t>& leftOut) {
    LinkArrays arrays;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Link& link = links[index];
        const Vec2 apart = glm::abs(glm::floor(Vec2(link.from) / settings.tileSize) -
                                    glm::floor(Vec2(link.to) / settings.tileSize));
        if (std::max(apart.x, apart.y) > 1) {
            leftOut.push_back(index);
            continue;
        }
        append(arrays.ends, yUp(link.from));
        append(arrays.ends, yUp(link.to));
        arrays.reaches.push_back(static_cast<float>(link.reach + settings.agentRadius));
        arrays.flags.push_back(kLinkFlag);
        arrays.areas.push_back(static_cast<unsigned char>(Area::Grass));
        arrays.directions.push_back(link.bothWays ? DT_OFFMESH_CON_BIDIR : 0);
        arrays.ids.push_back(static_cast<unsigned int>(index));
    }
    return arrays;
}

}  // namespace

DetourFile detourFileOf(std::span<const Tile* const> tiles, std::span<const Link> links,
                        const Settings& settings) {
    constexpr std::int32_t kMagic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    constexpr std::int32_t kVersion = 1;
    DetourFile file;
    const LinkArrays linkArrays = arraysOf(links, settings, file.linksLeftOut);
    const auto placeOf = [](const Tile* tile) { return glm::ivec2(tile->key.x, -tile->key.y - 1); };
    glm::ivec2 first(INT32_MAX);
    std::ranges::for_each(tiles, [&](const Tile* tile) { first = glm::min(first, placeOf(tile)); });

    std::vector<std::string> built;
    unsigned int mostPolygons = 2;
    for (const Tile* tile : tiles) {
        if (tile->polygons.empty()) {
            continue;
        }
        built.push_back(TileArrays(*tile, settings).build(placeOf(tile) - first, linkArrays));
        if (built.back().empty()) {
            return {.problem = "a tile has more corners than Detour can hold; choose a smaller tile size"};
        }
        dtMeshHeader header{};
        built.back().copy(reinterpret_cast<char*>(&header), sizeof header);
        mostPolygons = std::max<unsigned int>(mostPolygons, header.polyCount);
    }
    const int tileBits = std::bit_width(std::max<std::size_t>(built.size(), 2) - 1);
    if (tileBits + std::bit_width(mostPolygons - 1) > kDetourRefBits) {
        return {.problem = std::to_string(built.size()) + " tiles of up to " + std::to_string(mostPolygons) +
                           " polygons are more than Detour's 22-bit references can name; export a smaller "
                           "part, or plain polygons"};
    }
    const int polygonBits = std::min(kDetourRefBits - tileBits, 16);
    const auto size = static_cast<float>(settings.tileSize);
    put(file.bytes, kMagic, kVersion, static_cast<std::int32_t>(built.size()),
        dtNavMeshParams{{static_cast<float>(first.x) * size, 0, static_cast<float>(first.y) * size},
                        size,
                        size,
                        1 << tileBits,
                        1 << polygonBits});
    for (std::uint32_t index = 0; const std::string& data : built) {
        // A reference is a salt, which starts at 1, the tile's index and a polygon's.
        put(file.bytes, static_cast<dtTileRef>((1U << tileBits | index++) << polygonBits),
            static_cast<std::int32_t>(data.size()));
        file.bytes += data;
    }
    return file;
}

}  // namespace backlot::nav
