#pragma once

#include "core/world/inspect.h"

namespace backlot {

/// What is asked about: what an entity does, its tier, or its physics seam.
NAMED_ENUM(WhyTopic, Doing, Tier, Seam)

struct WhyLink {
    EntityId entity;
    Because because;
    std::string text;  ///< One sentence, which starts with the entity's name.
};

/// Each link is the cause of the one before.
struct WhyChain {
    std::vector<WhyLink> links;
    /// If the last link waits for an earlier one, the index of that. Otherwise the last is the root cause.
    std::optional<std::size_t> cycleFrom;
};

/// It comes from the reasons that the logic gave as it decided, and is never empty.
WhyChain whyOf(const Assets& assets, const World& world, EntityId entity, WhyTopic topic = WhyTopic::Doing);

/// "a, b and c wait for each other"; empty without a cycle.
std::string cycleText(const Assets& assets, const WhyChain& chain);

}  // namespace backlot
