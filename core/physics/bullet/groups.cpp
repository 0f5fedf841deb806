#include "core/physics/bullet/groups.h"

#include "core/physics/bullet/rest.h"

#include <numeric>

namespace backlot {
namespace {

float reachAlong(const Body& body, Vec3f axis) {
    const Vec3f along(glm::dot(body.axes[0], axis), glm::dot(body.axes[1], axis),
                      glm::dot(body.axes[2], axis));
    return glm::dot(glm::abs(along), body.hull.size) / 2;
}

/// m/s at which turning moves its corners, at most.
float swingOf(const Body& body) {
    return glm::length(body.spin) * glm::length(body.hull.size) / 2;
}

/// Metres by which a hull may stray, in a frame, from where its velocity takes it.
float slackOf(const Body& body) {
    return 0.1F + swingOf(body) * kFrame;
}

bool mayTouch(const Body& a, const Body& b) {
    const Vec3f travel = (b.velocity - a.velocity) * (kFrame / 2);
    const Vec3f midway = Vec3f(b.position - a.position) + travel;
    const float slack = slackOf(a) + slackOf(b);
    const auto parts = [&](Vec3f axis) {
        return std::abs(glm::dot(midway, axis)) >
               reachAlong(a, axis) + reachAlong(b, axis) + std::abs(glm::dot(travel, axis)) + slack;
    };
    return std::ranges::none_of(a.axes, parts) && std::ranges::none_of(b.axes, parts);
}

/// What a hull may cover in a frame. Indices count the bodies, and then the boxes.
struct Sweep {
    Bounds bounds;
    const Body* body = nullptr;
    std::size_t index = 0;
};

Sweep sweepOf(const Body& body, std::size_t index) {
    const Vec2f travel = Vec2f(body.velocity) * (kFrame / 2);
    const Vec2 midway = Vec2(body.position) + Vec2(travel);
    const Vec2 reach(Vec2f(reachAlong(body, {1, 0, 0}), reachAlong(body, {0, 1, 0})) + glm::abs(travel) +
                     slackOf(body));
    return {{midway - reach, midway + reach}, &body, index};
}

struct NearPair {
    std::size_t body = 0;
    std::size_t other = 0;  // The higher index.
    float closingSpeed = 0;
};

std::vector<NearPair> nearPairs(std::span<const Body> bodies, std::span<const KinematicBox> boxes) {
    std::vector<Body> hulls;
    hulls.reserve(boxes.size());
    std::vector<Sweep> sweeps;
    sweeps.reserve(bodies.size() + boxes.size());
    for (const Body& body : bodies) {
        sweeps.push_back(sweepOf(body, sweeps.size()));
    }
    for (const KinematicBox& box : boxes) {
        sweeps.push_back(sweepOf(hulls.emplace_back(bodyOf(box)), sweeps.size()));
    }
    std::ranges::sort(sweeps, {}, [](const Sweep& sweep) { return sweep.bounds.min.x; });

    std::vector<NearPair> pairs;
    for (auto a = sweeps.begin(); a != sweeps.end(); ++a) {
        for (auto b = a + 1; b != sweeps.end() && b->bounds.min.x <= a->bounds.max.x; ++b) {
            const auto [low, high] = std::minmax(a->index, b->index);
            if (low < bodies.size() && a->bounds.overlaps(b->bounds) && mayTouch(*a->body, *b->body)) {
                const float speed = glm::distance(a->body->velocity, b->body->velocity);
                pairs.push_back({low, high, speed + swingOf(*a->body) + swingOf(*b->body)});
            }
        }
    }
    return pairs;
}

/// Sets of indices, each named by its lowest.
class Sets {
public:
    explicit Sets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::size_t nameOf(std::size_t index) {
        while (parents_[index] != index) {
            index = parents_[index] = parents_[parents_[index]];
        }
        return index;
    }

    void join(std::size_t a, std::size_t b) {
        const std::size_t first = nameOf(a);
        const std::size_t second = nameOf(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::size_t> parents_;
};

/// One for each body, with no lead where the body is a hitched trailer.
std::vector<Rig> rigsOf(std::span<Body> bodies, Sets& sets) {
    std::vector<Rig> rigs(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Body& body = bodies[i];
        const auto tractor = body.towedBy ? std::ranges::find(bodies, body.towedBy, &Body::id) : bodies.end();
        const std::size_t index = tractor - bodies.begin();
        if (tractor != bodies.end() && !tractor->towedBy && rigs[index].trailer == nullptr) {
            rigs[index].trailer = &body;
            sets.join(i, index);
        } else {
            rigs[i].lead = &body;
        }
    }
    for (Rig& rig : rigs) {
        rig.resting = rig.lead != nullptr && isResting(*rig.lead, *rig.lead) &&
                      (rig.trailer == nullptr || isResting(*rig.trailer, *rig.lead));
    }
    return rigs;
}

}  // namespace

std::vector<Group> movingGroups(std::span<Body> bodies, std::span<const KinematicBox> boxes) {
    Sets sets(bodies.size());
    const std::vector<Rig> rigs = rigsOf(bodies, sets);
    const std::vector<NearPair> pairs = nearPairs(bodies, boxes);
    for (const NearPair& pair : pairs) {
        if (pair.other < bodies.size()) {
            sets.join(pair.body, pair.other);
        }
    }

    std::vector<Group> groups(bodies.size());
    for (std::size_t i = 0; i < rigs.size(); ++i) {
        if (rigs[i].lead != nullptr) {
            groups[sets.nameOf(i)].rigs.push_back(rigs[i]);
        }
    }
    for (const NearPair& pair : pairs) {
        Group& group = groups[sets.nameOf(pair.body)];
        group.closingSpeed = std::max(group.closingSpeed, pair.closingSpeed);
        if (pair.other >= bodies.size()) {
            group.boxes.push_back(&boxes[pair.other - bodies.size()]);
        }
    }
    for (Group& group : groups) {
        std::ranges::sort(group.boxes);
        group.boxes.erase(std::unique(group.boxes.begin(), group.boxes.end()), group.boxes.end());
    }
    std::erase_if(groups, [](const Group& group) {
        return group.boxes.empty() && std::ranges::all_of(group.rigs, &Rig::resting);
    });
    return groups;
}

}  // namespace backlot
