#include "core/base/frame.h"
#include "tests/bench/crowd/converge.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace backlot::bench {
namespace {

constexpr float kHeight = 2;

void require(bool done, const char* what) {
    if (!done) {
        throw std::runtime_error(fmt::format("DetourCrowd could not {}", what));
    }
}

/// One square polygon, which is the cheapest navmesh that there is. Detour's y is up.
void makeGround(dtNavMesh& mesh, std::uint16_t half) {
    const auto side = static_cast<std::uint16_t>(2 * half);
    const std::array<std::uint16_t, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const std::array<std::uint16_t, 8> polygon{0, 1, 2, 3, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    const std::uint16_t flags = 1;
    const std::uint8_t area = 0;
    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = 4;
    params.polys = polygon.data();
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.nvp = 4;
    params.bmin[0] = params.bmin[2] = -static_cast<float>(half);
    params.bmax[0] = params.bmax[2] = half;
    params.bmax[1] = params.walkableHeight = kHeight;
    params.cs = params.ch = 1;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
            "make its navmesh");
}

/// The ranges are those of RecastDemo, and the avoidance is the library's default.
dtCrowdAgentParams agentParams() {
    dtCrowdAgentParams params{};
    params.radius = kRadius;
    params.height = kHeight;
    params.maxAcceleration = 8;
    params.maxSpeed = kSpeed;
    params.collisionQueryRange = 12 * kRadius;
    params.pathOptimizationRange = 30 * kRadius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    return params;
}

class DetourConvergence : public Convergence {
public:
    explicit DetourConvergence(int side) {
        makeGround(mesh_, static_cast<std::uint16_t>(side * kSpacing));
        require(crowd_.init(side * side, kRadius, &mesh_), "start");
        const dtCrowdAgentParams params = agentParams();
        const std::array<float, 3> centre{};
        const dtPolyRef ground = mesh_.getPolyRefBase(std::as_const(mesh_).getTile(0));
        const auto coordinate = [&](int index) {
            return static_cast<float>((index - (side - 1) / 2.0) * kSpacing);
        };
        for (int i = 0; i < side * side; ++i) {
            const std::array<float, 3> at{coordinate(i % side), 0, coordinate(i / side)};
            require(crowd_.addAgent(at.data(), &params) == i &&
                        crowd_.requestMoveTarget(i, ground, centre.data()),
                    "add an agent");
        }
    }

    void step() override { crowd_.update(float{kFrameSeconds}, nullptr); }

    std::vector<Disc> units() override {
        std::vector<Disc> discs;
        for (int i = 0; i < crowd_.getAgentCount(); ++i) {
            const dtCrowdAgent& agent = *crowd_.getAgent(i);
            require(agent.targetState == DT_CROWDAGENT_TARGET_VALID, "find a path");
            discs.push_back({{agent.npos[0], agent.npos[2], 0}, kRadius});
        }
        return discs;
    }

private:
    dtNavMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace

std::unique_ptr<Convergence> convergeWithDetourCrowd(int side) {
    return std::make_unique<DetourConvergence>(side);
}

}  // namespace backlot::bench
