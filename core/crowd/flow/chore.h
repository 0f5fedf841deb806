#pragma once

#include <coroutine>
#include <cstddef>
#include <limits>
#include <utility>

namespace backlot::crowd {

/// Work that can be spread over frames. Its coroutine yields the effort of each piece that it has done, and
/// where it is paused changes nothing that it makes.
class Chore {
public:
    // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): the
    // language fixes these
    struct promise_type {
        std::size_t spent = 0;

        Chore get_return_object() { return Chore(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(std::size_t effort) {
            spent += effort;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { throw; }
    };
    // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

    Chore() = default;
    Chore(Chore&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Chore& operator=(Chore&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Chore() {
        if (handle_) {
            handle_.destroy();
        }
    }

    bool isDone() const { return !handle_ || handle_.done(); }
    std::size_t spent() const { return handle_ ? handle_.promise().spent : 0; }

    /// Does the next piece, and returns its effort.
    std::size_t doPiece() {
        const std::size_t before = spent();
        handle_.resume();
        return spent() - before;
    }

    /// Goes on until it has spent this much in all, or is done.
    void workUpTo(std::size_t effort) {
        while (!isDone() && spent() < effort) {
            doPiece();
        }
    }
    void finish() { workUpTo(std::numeric_limits<std::size_t>::max()); }

private:
    explicit Chore(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

    std::coroutine_handle<promise_type> handle_;
};

}  // namespace backlot::crowd
