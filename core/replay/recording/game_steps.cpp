#include "core/replay/recording/game_steps.h"

#include "core/replay/recording/plain_data.h"

#include <map>
#include <mutex>

namespace backlot::recording {
namespace {

static_assert(sizeof(BodyMove) == 88 && sizeof(Contact) == 56, "docs/recordings.md gives their layout");

class StoredGamePhysics final : public GamePhysics {
public:
    explicit StoredGamePhysics(Database file) : file_(std::move(file)) {}

    std::optional<GameStep> answerAt(Frame frame) const override {
        const std::scoped_lock lock(mutex_);
        if (frame < first_ || frame > last_) {
            load(frame);
        }
        const auto found = steps_.find(frame);
        return found != steps_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    /// A slice that is missing or damaged gives no answers.
    void load(Frame frame) const {
        std::optional<Bytes> bytes;
        first_ = last_ = frame;
        steps_.clear();
        const Result<> read = file_.query("SELECT last, steps FROM game_steps WHERE last >= ? ORDER BY last",
                                          {frame}, [&](const Database::Row& row) {
                                              last_ = static_cast<Frame>(row.whole(0));
                                              bytes = unpacked(row.bytes(1));
                                              return false;
                                          });
        for (auto rest = read && bytes ? std::span<const std::byte>(*bytes) : std::span<const std::byte>();
             !rest.empty();) {
            const std::vector<std::uint64_t> head = takeList<std::uint64_t>(rest);
            GameStep step{.moves = takeList<BodyMove>(rest), .contacts = takeList<Contact>(rest)};
            if (head.size() == 2) {
                step.question = head[1];
                steps_[static_cast<Frame>(head[0])] = std::move(step);
            }
        }
    }

    Database file_;
    mutable std::mutex mutex_;
    mutable Frame first_ = 0;  ///< The frames from this to the last need no reading.
    mutable Frame last_ = -1;
    mutable std::map<Frame, GameStep> steps_;
};

}  // namespace

void putGameStep(Bytes& slice, Frame frame, const GameStep& step) {
    putList(slice, std::vector{static_cast<std::uint64_t>(frame), step.question});
    putList(slice, step.moves);
    putList(slice, step.contacts);
}

std::shared_ptr<const GamePhysics> storedGamePhysics(Database file) {
    return std::make_shared<const StoredGamePhysics>(std::move(file));
}

}  // namespace backlot::recording
