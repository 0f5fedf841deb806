#include "core/replay/world_pool.h"

#include <cstring>

namespace backlot {
namespace {

constexpr std::size_t kPieceBytes = 128 << 10;
/// Below this, waking a second thread costs more than it saves.
constexpr std::size_t kSharedFromBytes = 512 << 10;

struct Piece {
    std::span<const std::byte> from;
    std::byte* to = nullptr;
};

/// A spare has left the caches, so the copy waits on memory, and each core adds its own bandwidth.
void copyInPieces(const Tables& from, const Tables& to, const Workers& workers) {
    std::vector<Piece> pieces;
    for (std::size_t index = 0; index < from.all().size(); ++index) {
        const Table& source = from.all()[index];
        const std::span<std::byte> room = to.all()[index].resize(source.rows());
        for (std::size_t at = 0; at < room.size(); at += kPieceBytes) {
            pieces.push_back({source.bytes.subspan(at, std::min(kPieceBytes, room.size() - at)), &room[at]});
        }
    }
    workers.forEach(pieces.size(), [&](std::size_t index) {
        std::memcpy(pieces[index].to, pieces[index].from.data(), pieces[index].from.size());
    });
}

}  // namespace

std::shared_ptr<World> WorldPool::copyOf(const World& source, const Workers& workers) {
    std::unique_ptr<World> world = take();
    if (workers.threads() > 1 && bytesIn(source) >= kSharedFromBytes) {
        copyInPieces(tablesToRead(source), world->tables(), workers);
    } else {
        *world = source;
    }
    return {world.release(), [pool = shared_from_this()](World* done) { pool->giveBack(done); }};
}

std::unique_ptr<World> WorldPool::take() {
    const std::scoped_lock lock(mutex_);
    if (spares_.empty()) {
        return std::make_unique<World>();
    }
    std::unique_ptr<World> spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
}

void WorldPool::giveBack(World* done) {
    std::unique_ptr<World> world(done);
    const std::scoped_lock lock(mutex_);
    if (spares_.size() < mostSpares_) {
        spares_.push_back(std::move(world));
    }
}

}  // namespace backlot
