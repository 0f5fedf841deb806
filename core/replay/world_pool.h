#pragma once

#include "core/base/workers.h"
#include "core/world/world.h"

#include <memory>
#include <mutex>

namespace backlot {

/// Reuses the memory of worlds that nobody holds any more: fresh pages would cost more than the copy.
class WorldPool : public std::enable_shared_from_this<WorldPool> {
public:
    explicit WorldPool(std::size_t mostSpares) : mostSpares_(mostSpares) {}

    std::shared_ptr<World> copyOf(const World& source, const Workers& workers);

private:
    std::unique_ptr<World> take();
    void giveBack(World* done);

    std::size_t mostSpares_;
    std::mutex mutex_;  ///< The last holder of a world may be on any thread.
    std::vector<std::unique_ptr<World>> spares_;
};

}  // namespace backlot
