#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace backlot {

/// A set of threads for parallel loops. Each run has its own, so two runs can differ in thread count.
class Workers {
public:
    /// Zero means one for each core.
    explicit Workers(int threads = 0);
    ~Workers();

    int threads() const;

    /// Calls `work(begin, end)` for each chunk of [0, count), in any order and at the same time. Chunks
    /// start at multiples of `chunkSize` whatever the thread count, so results kept by chunk never vary.
    void forChunks(std::size_t count, std::size_t chunkSize,
                   const std::function<void(std::size_t begin, std::size_t end)>& work) const;

    void forEach(std::size_t count, const std::function<void(std::size_t index)>& work) const;

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

}  // namespace backlot
