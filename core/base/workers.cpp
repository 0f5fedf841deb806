#include "core/base/workers.h"

#include "core/base/handover.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace backlot {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    const int cores = tbb::info::default_concurrency();
    arena_ = std::make_unique<Arena>(threads > 0 ? std::min(threads, cores) : cores);
}

Workers::~Workers() = default;

int Workers::threads() const {
    return arena_->max_concurrency();
}

void Workers::forChunks(std::size_t count, std::size_t chunkSize,
                        const std::function<void(std::size_t, std::size_t)>& work) const {
    forEach((count + chunkSize - 1) / chunkSize,
            [&](std::size_t chunk) { work(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize)); });
}

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work) const {
    if (count <= 1 || threads() == 1) {
        for (std::size_t i = 0; i < count; ++i) {
            work(i);
        }
        return;
    }
    Handover start;
    Handover end;
    const auto item = [&](std::size_t i) {
        start.take();
        work(i);
        end.give();
    };
    start.give();
    // Isolated, so that a thread that waits here while it holds a lock never takes up an outer loop's work.
    arena_->execute(
        [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, item); }); });
    end.take();
}

}  // namespace backlot
