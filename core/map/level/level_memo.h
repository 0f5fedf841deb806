#pragma once

#include "core/base/hash.h"
#include "core/map/level/level.h"
#include "core/map/level/paving.h"

#include <mutex>
#include <unordered_map>

namespace backlot {

/// Results by the hash of all that they are made from. Any thread may call any member.
template <class Value>
class Memo {
public:
    template <class Make>
    std::shared_ptr<const Value> find(Hash key, Make make) {
        std::unique_lock lock(mutex_);
        if (const auto found = entries_.find(key); found != entries_.end()) {
            found->second.age = 0;
            return found->second.value;
        }
        lock.unlock();
        auto value = std::make_shared<const Value>(make());
        lock.lock();
        entries_[key] = {value};
        ++made_;
        return value;
    }

    /// Ends a build. What the last two had no use for is dropped, so an undo still finds its parts.
    void age() {
        const std::scoped_lock lock(mutex_);
        std::erase_if(entries_, [](const auto& entry) { return entry.second.age >= 2; });
        for (auto& [key, entry] : entries_) {
            ++entry.age;
        }
    }

    std::size_t made() const {
        const std::scoped_lock lock(mutex_);
        return made_;
    }

private:
    struct Entry {
        std::shared_ptr<const Value> value;
        int age = 0;  ///< Builds that have ended since it was last used.
    };

    mutable std::mutex mutex_;
    std::unordered_map<Hash, Entry> entries_;
    std::size_t made_ = 0;
};

/// The costly parts of the levels that were built with it, so that after an edit only those near it are made
/// again. It never changes a result.
struct LevelMemo {
    Memo<std::vector<Paving>> pavings;
    Memo<Level> pieces;

    /// How many parts it has had to make.
    std::size_t made() const { return pavings.made() + pieces.made(); }
};

/// Builds the key of a memo. Values must have no padding.
class MemoKey {
public:
    /// `purpose` keeps apart the keys of different things that are made from the same.
    explicit MemoKey(std::string_view purpose) { addAll(purpose); }

    template <class... Values>
    MemoKey& add(const Values&... values) {
        ((hash_ = hashBytes(std::as_bytes(std::span(&values, 1)), hash_)), ...);
        return *this;
    }

    template <class List>
    MemoKey& addAll(const List& list) {
        hash_ = hashBytes(std::as_bytes(std::span(list)), hash_);
        return add(list.size());
    }

    Hash hash() const { return hash_; }

private:
    Hash hash_ = 0;
};

}  // namespace backlot
