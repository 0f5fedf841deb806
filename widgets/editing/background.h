#pragma once

#include "core/base/progress.h"
#include "widgets/session/post.h"

#include <QObject>

#include <future>
#include <list>

namespace backlot::ui {

/// Work on another thread, of which only the latest counts. Only the UI thread uses it.
template <class Outcome>
class Background : public QObject {
public:
    ~Background() override { cancel(); }

    /// Cancels the work before it. `then` is called on the UI thread, unless this is cancelled in its turn.
    void start(std::function<Outcome(Progress&)> work, std::function<void(Outcome)> then) {
        cancel();
        const auto job = jobs_.emplace(jobs_.end());
        const auto finish = [this, job, then = std::move(then)] {
            Outcome outcome = job->outcome.get();
            const bool wanted = !job->progress.cancelled();
            jobs_.erase(job);
            if (wanted) {
                then(std::move(outcome));
            }
        };
        job->outcome = std::async(std::launch::async, [this, job, finish, work = std::move(work)] {
            Outcome outcome = work(job->progress);
            postTo(*this, finish);
            return outcome;
        });
    }

    void cancel() {
        if (!jobs_.empty()) {
            jobs_.back().progress.cancel();
        }
    }

    /// Null unless work is under way.
    const Progress* progress() const {
        return jobs_.empty() || jobs_.back().progress.cancelled() ? nullptr : &jobs_.back().progress;
    }

private:
    struct Job {
        Progress progress;
        std::future<Outcome> outcome;  ///< Its destructor waits, so it must go before the progress does.
    };

    std::list<Job> jobs_;
};

}  // namespace backlot::ui
