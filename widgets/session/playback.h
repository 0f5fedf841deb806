#pragma once

#include "widgets/session/moment.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace backlot::ui {

class Workbench;

/// A thread that owns a Player and publishes its frames. No member waits for the simulation.
class Playback {
public:
    /// `onPublished` is called on the playback thread.
    Playback(Player player, std::function<void()> onPublished);
    ~Playback();

    std::shared_ptr<const Moment> latest() const;

    /// Simulated seconds for each real one: zero pauses, and infinity runs flat out. Playing pauses at a
    /// breakpoint, and the run is then computed a little further, so that the timeline shows what comes of
    /// it.
    void setRate(double rate);

    /// Requests are served in order.
    void request(std::function<void(Workbench&)> work);
    /// For one that may take long. It cancels the last such; the result reports on this one, and can cancel
    /// it.
    std::shared_ptr<Progress> requestLong(std::function<void(Workbench&, Progress&)> work);
    void cancelLong();

    /// How many requests have been made; compare with Moment::served.
    std::uint64_t requested() const { return requested_; }

private:
    using Clock = std::chrono::steady_clock;

    void run();
    void play(double rate);
    void lookAhead();
    void publish();

    // Only the playback thread uses these.
    std::unique_ptr<Workbench> bench_;
    std::function<void()> onPublished_;
    std::uint64_t served_ = 0;
    Clock::time_point nextStep_;
    Clock::time_point lastPublished_;
    bool unpublished_ = false;

    // Only the caller's thread uses these.
    std::shared_ptr<Progress> long_;
    std::uint64_t requested_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::function<void(Workbench&)>> requests_;
    std::shared_ptr<const Moment> latest_;
    double rate_ = 0;
    bool stopping_ = false;

    std::thread thread_;
};

}  // namespace backlot::ui
