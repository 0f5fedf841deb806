#include "core/editing/references.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/laying.h"
#include "core/editing/roads/reshaping.h"
#include "core/editing/shapes.h"

namespace backlot::edit {
namespace {

constexpr double kRingSpeed = 8.3;  // m/s

class Ring {
public:
    Ring(Scene& scene, Vec3 centre, double radius) : scene_(scene), centre_(centre), radius_(radius) {}

    Selection lay(int lanes) {
        constexpr int kMostArms = 24;
        for (int arms = 0; arms < kMostArms && cutNextArm(); ++arms) {
        }
        clearInside();
        fillGaps();
        IdMaker ids(scene_);
        Selection ring;
        for (auto node = nodes_.begin(); node != nodes_.end(); ++node) {
            const auto next = std::next(node) == nodes_.end() ? nodes_.begin() : std::next(node);
            Road arc = arcOf(node->first, next->first + (next == nodes_.begin() ? 360 : 0));
            arc.id = ids.next("ring");
            arc.from = node->second;
            arc.to = next->second;
            arc.forward = lanes;
            scene_.setup.map.roads.push_back(arc);
            if (scene_.setup.map.driveOn == DrivingSide::Left) {
                reverseRoad(scene_, arc.id);
            }
            ring.insert({ItemKind::Road, arc.id});
        }
        return ring;
    }

private:
    Vec3 pointAt(double degrees) const { return tidied(centre_ + Vec3(directionOf(degrees) * radius_, 0)); }

    bool isArm(const std::string& node) const {
        return std::ranges::any_of(nodes_, [&](const auto& entry) { return entry.second == node; });
    }

    /// Puts a node where one more road meets the circle. False if there is none left.
    bool cutNextArm() {
        constexpr int kPieces = 72;
        RoadShape circle;
        for (int i = 0; i <= kPieces; ++i) {
            circle.sections.push_back({pointAt(360.0 * i / kPieces), {1, 0}, 360.0 * i / kPieces});
        }
        const SceneIndex index(scene_, SceneIndex::Scope::Roads);
        for (const Crossing& crossing : crossingsOf(index, circle)) {
            std::string node = nodeNear(index, crossing.other, crossing.alongOther);
            if (!crossing.isLevel() || isArm(node)) {
                continue;
            }
            if (node.empty()) {
                node =
                    splitRoad(scene_, std::string(index.map().roads[crossing.other].id), crossing.alongOther);
            }
            *findById(scene_.setup.map.nodes, node) = {node, pointAt(crossing.along)};
            // Two roads may cross the circle at one point.
            const auto [entry, fresh] =
                nodes_.try_emplace(std::fmod(std::round(crossing.along * 10) / 10, 360), node);
            if (!fresh) {
                mergeNodes(scene_, node, entry->second);
            }
            return true;
        }
        return false;
    }

    void clearInside() {
        const SceneIndex index(scene_, SceneIndex::Scope::Roads);
        const auto isInside = [&](const Section& section) {
            return glm::distance(Vec2(section.at), Vec2(centre_)) < radius_ + kNodeReach / 2 &&
                   std::abs(section.at.z - centre_.z) < kOtherFloor;
        };
        Selection inside;
        for (const RoadSpot& spot : index.roadsNear(Vec2(centre_), radius_)) {
            if (std::ranges::all_of(index.shapeOf(spot.road).sections, isInside)) {
                inside.insert(index.refOf({ItemKind::Road, spot.road}));
            }
        }
        eraseItems(scene_, inside);
        std::erase_if(nodes_,
                      [&](const auto& entry) { return !findById(scene_.setup.map.nodes, entry.second); });
    }

    /// A ring needs three nodes, or its arcs would be taken for one junction's loops.
    void fillGaps() {
        IdMaker ids(scene_);
        while (nodes_.size() < 3) {
            const double first = nodes_.empty() ? 0 : nodes_.begin()->first;
            const double last = nodes_.empty() ? 0 : nodes_.rbegin()->first;
            const double middle = std::fmod((first + last) / 2 + (last - first > 180 ? 0 : 180), 360);
            scene_.setup.map.nodes.push_back({ids.next("node"), pointAt(middle)});
            nodes_[middle] = scene_.setup.map.nodes.back().id;
        }
    }

    Road arcOf(double from, double to) const {
        constexpr double kStep = 22.5;  // degrees
        Road arc{.backward = 0, .speed = kRingSpeed, .laneWidth = 4.5, .roundabout = true};
        const int steps = std::max(2, static_cast<int>(std::ceil((to - from) / kStep - 1e-6)));
        for (int step = 1; step < steps; ++step) {
            arc.via.push_back({Vec2(pointAt(std::lerp(from, to, 1.0 * step / steps)))});
        }
        return arc;
    }

    Scene& scene_;
    Vec3 centre_;
    double radius_;
    std::map<double, std::string> nodes_;  ///< By degrees anticlockwise from east.
};

}  // namespace

Selection addRoundabout(Scene& scene, Vec3 centre, double radius, int lanes) {
    return Ring(scene, centre, std::max(radius, kSmallestRoundabout)).lay(lanes);
}

}  // namespace backlot::edit
