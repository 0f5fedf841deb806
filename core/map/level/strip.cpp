#include "core/map/level/strip.h"

namespace backlot {

Outline stripOutline(std::span<const Section> sections, Rail right, Rail left) {
    Outline outline;
    for (const Section& section : sections) {
        outline.emplace_back(section.beside(right.lanes, right.metres));
    }
    for (std::size_t i = sections.size(); i-- > 0;) {
        outline.emplace_back(sections[i].beside(left.lanes, left.metres));
    }
    return outline;
}

std::vector<Vec3> spineOf(std::span<const Section> sections) {
    std::vector<Vec3> spine;
    for (const Section& section : sections) {
        spine.push_back(section.at);
    }
    return spine;
}

void measure(Paving& paving) {
    paving.bounds = boundsOf(paving.whole);
    paving.bounds.add(boundsOf(paving.carriageway));
    paving.lowest = kInfinity;
    paving.highest = -kInfinity;
    for (const std::vector<Vec3>& spine : paving.spines) {
        for (const Vec3 point : spine) {
            paving.lowest = std::min(paving.lowest, point.z);
            paving.highest = std::max(paving.highest, point.z);
        }
    }
}

Region withShortEdges(Region region, double longest) {
    const auto split = [&](Outline& ring) {
        Outline finer;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
            const int steps = std::max(1, static_cast<int>(std::ceil(glm::length(edge) / longest)));
            for (int step = 0; step < steps; ++step) {
                finer.push_back(ring[i] + edge * (static_cast<double>(step) / steps));
            }
        }
        ring = std::move(finer);
    };
    for (Shape& shape : region) {
        split(shape.outline);
        std::ranges::for_each(shape.holes, split);
    }
    return region;
}

}  // namespace backlot
