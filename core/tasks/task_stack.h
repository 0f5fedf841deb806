#pragma once

#include "core/base/frame.h"
#include "core/events/reason.h"
#include "core/schema/tables.h"

namespace backlot {

NAMED_ENUM(Outcome, Running, Done, Failed)

NAMED_ENUM(TaskTree, Driving, Acting)
/// Who asked for a task. All below the root come from their parent.
NAMED_ENUM(TaskSource, None, Script, Event, Traffic, Parent)
/// One that is waiting has never run; one that is suspended was pre-empted, and will resume. Only a ped's
/// slot outlives its task, until it has been cleaned up.
NAMED_ENUM(Lifecycle, Waiting, Running, Suspended, Completed, Aborted)

/// A slot's address, and whose task is in it.
struct TaskOwner {
    std::uint32_t tag = 0;
    TaskTree tree = TaskTree::Driving;
    std::uint8_t priority = 0;
    TaskSource source = TaskSource::None;
    std::byte padding{};

    static const RecordType kType;

    explicit operator bool() const { return tag != 0; }
};

struct TaskLayer {
    Frame since = 0;
    std::uint8_t task = 0;
    std::uint8_t state = 0;
    std::uint8_t offset = 0;  ///< In words.
    Outcome lastChild = Outcome::Running;

    static const RecordType kType;
};

/// A task, its child, and so on down. Their records lie inline, so that a stack is a plain value and
/// starting a child allocates nothing. Only the runner changes it.
struct TaskStack {
    static constexpr std::size_t kMostLayers = 8;

    static constexpr std::size_t kWord = 8;  ///< Bytes.

    TaskOwner owner;
    std::int32_t below = -1;
    Lifecycle lifecycle = Lifecycle::Waiting;
    std::array<std::byte, 3> padding{};
    Because childEnded;
    std::array<TaskLayer, kMostLayers> layers{};
    std::uint32_t depth = 0;
    std::uint32_t used = 0;
    alignas(kWord) std::array<std::byte, 480> memory{};

    static const RecordType kType;

    void* recordAt(std::size_t layer) { return &memory[layers[layer].offset * kWord]; }
    const void* recordAt(std::size_t layer) const { return &memory[layers[layer].offset * kWord]; }
};

/// The stacks of all who have tasks.
struct TaskPool {
    std::vector<TaskStack> stacks;
    std::vector<std::int32_t> free;
    std::uint32_t lastTag = 0;

    /// The index of an empty stack.
    std::int32_t take();
    void giveBack(std::int32_t index);
    void listTables(Tables& tables);
};

}  // namespace backlot
