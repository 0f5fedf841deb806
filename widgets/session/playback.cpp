#include "widgets/session/playback.h"

#include "widgets/session/workbench.h"

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

/// Faster than real time, frames are published no more often than this.
constexpr auto kPublishEvery = 30ms;
/// A run that falls further behind than this does not hurry to catch up.
constexpr auto kMostArrears = 70ms;
constexpr Frame kLookAhead = 15 * kFramesPerSecond;

}  // namespace

Playback::Playback(Player player, std::function<void()> onPublished)
    : bench_(std::make_unique<Workbench>(std::move(player))), onPublished_(std::move(onPublished)) {
    publish();
    thread_ = std::thread([this] { run(); });
}

Playback::~Playback() {
    cancelLong();
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

std::shared_ptr<const Moment> Playback::latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

void Playback::setRate(double rate) {
    const std::scoped_lock lock(mutex_);
    rate_ = rate;
    wake_.notify_one();
}

void Playback::cancelLong() {
    if (long_) {
        long_->cancel();
    }
}

std::shared_ptr<Progress> Playback::requestLong(std::function<void(Workbench&, Progress&)> work) {
    cancelLong();
    long_ = std::make_shared<Progress>();
    request([work = std::move(work), progress = long_](Workbench& bench) { work(bench, *progress); });
    return long_;
}

void Playback::request(std::function<void(Workbench&)> work) {
    ++requested_;
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(work));
    wake_.notify_one();
}

void Playback::run() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        const double rate = rate_;
        if (!requests_.empty()) {
            const std::function<void(Workbench&)> work = std::move(requests_.front());
            requests_.pop_front();
            lock.unlock();
            work(*bench_);
            ++served_;
            publish();
            // Commands that come with every frame must not hurry the run.
            nextStep_ = std::max(nextStep_, Clock::now());
            lock.lock();
        } else if (rate > 0 && Clock::now() >= nextStep_) {
            lock.unlock();
            play(rate);
            lock.lock();
        } else if (rate > 0) {
            wake_.wait_until(lock, nextStep_);
        } else if (unpublished_) {
            lock.unlock();
            publish();
            lock.lock();
        } else {
            wake_.wait(lock);
            nextStep_ = Clock::now();
        }
    }
}

void Playback::play(double rate) {
    const bool goesOn = bench_->step();
    unpublished_ = true;
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> period(kFrameSeconds / rate);
    nextStep_ = std::max(nextStep_ + std::chrono::duration_cast<Clock::duration>(period), now - kMostArrears);
    if (!goesOn) {
        setRate(0);
        publish();
        lookAhead();
    } else if (rate <= 1 || now - lastPublished_ >= kPublishEvery) {
        publish();
    }
}

void Playback::lookAhead() {
    const auto isWanted = [this] {
        const std::scoped_lock lock(mutex_);
        return requests_.empty() && rate_ == 0 && !stopping_;
    };
    Player& player = bench_->player();
    const Frame shown = player.frame();
    while (!player.run().posesOnly && player.furthest() < shown + kLookAhead && isWanted()) {
        player.seek(player.furthest() + 1);
    }
    player.seek(shown);
    publish();
}

void Playback::publish() {
    auto made = std::make_shared<Moment>(bench_->moment());
    made->served = served_;
    std::shared_ptr<const Moment> moment = std::move(made);
    {
        const std::scoped_lock lock(mutex_);
        latest_.swap(moment);
    }
    lastPublished_ = Clock::now();
    unpublished_ = false;
    onPublished_();
}

}  // namespace backlot::ui
