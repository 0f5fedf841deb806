#include "core/replay/explore/explorer.h"

#include "core/replay/explore/shrink.h"

#include <mutex>

namespace backlot::explore {
namespace {

class Explorer {
public:
    Explorer(const Plan& plan, Shard shard, Progress& progress, const OnOutcome& onOutcome)
        : plan_(plan), progress_(progress), onOutcome_(onOutcome), baselines_(plan.variants.size()),
          findings_(plan.cases.size()), outcomes_(plan.cases.size(), static_cast<char>(Outcome::NotRun)) {
        for (std::size_t i = shard.index; i < plan.cases.size(); i += shard.of) {
            queue_.push_back(i);
        }
        // So that each thread need only step on from its last case.
        std::ranges::stable_sort(queue_, {}, [&](std::size_t i) {
            return std::pair(plan.cases[i].variant, plan.cases[i].command.frame);
        });
    }

    void work() {
        std::optional<Trial> trial;
        std::size_t variant = 0;
        for (std::size_t place = next_++; place < queue_.size() && !progress_.cancelled(); place = next_++) {
            const std::size_t index = queue_[place];
            const Case& one = plan_.cases[index];
            const Baseline& baseline = baselineOf(one.variant);
            if (!baseline.assets) {
                continue;
            }
            if (one.fault == Fault::None) {
                note(index, baseline.verdict.finding, false);
                continue;
            }
            if (!trial || variant != one.variant) {
                trial.emplace(Trial::start(baseline.assets).value());
                variant = one.variant;
            }
            while (trial->world().frame < one.command.frame) {
                trial->step();
            }
            const bool boards = one.fault != Fault::RemoveTarget;
            Verdict verdict = boards ? trial->judgeFault(one.command) : trial->judgeRemoval(one.command);
            // What goes wrong without any fault is not this fault's doing.
            const std::optional<Finding>& usual = baseline.verdict.finding;
            const bool isOwn = verdict.finding && (!usual || usual->key != verdict.finding->key);
            note(index, isOwn ? verdict.finding : std::nullopt,
                 boards && verdict.seating != baseline.verdict.seating);
            progress_.report("Exploring", static_cast<double>(place) / static_cast<double>(queue_.size()));
        }
    }

    Result<Exploration> finish(const Workers& workers) {
        const auto broken =
            std::ranges::find_if(baselines_, [](const Baseline& one) { return one.error.has_value(); });
        if (broken != baselines_.end()) {
            return failure(locate(plan_.scene, broken->error.value_or(Error())));
        }
        Exploration made{{plan_.identity(), plan_.rows, outcomes_}};
        std::vector<Failure>& failures = made.results.failures;
        std::vector<Finding> firsts;
        for (std::size_t i = 0; i < findings_.size(); ++i) {
            const std::optional<Finding>& finding = findings_[i];
            if (!finding) {
                continue;
            }
            const Fault fault = plan_.cases[i].fault;
            const std::string key = finding->key + (fault == Fault::None ? "" : "-" + keyOf(fault));
            if (const auto known = std::ranges::find(failures, key, &Failure::key); known != failures.end()) {
                ++known->runs;
            } else {
                failures.push_back({key, i, 1, plan_.titleOf(plan_.cases[i])});
                firsts.push_back(*finding);
            }
        }
        progress_.report("Shrinking", 0);
        made.scenes.resize(failures.size());
        workers.forEach(failures.size(), [&](std::size_t i) {
            const Case& one = plan_.cases[failures[i].firstCase];
            made.scenes[i] = shrink(plan_.sceneOf(one), firsts[i], one.fault != Fault::None, progress_);
            failures[i].text = firsts[i].text;
            failures[i].seconds = std::ceil(secondsOf(firsts[i].frame));
        });
        return progress_.cancelled() ? failure({}, kCancelled) : Result<Exploration>(std::move(made));
    }

private:
    /// A variant's run without any fault.
    struct Baseline {
        std::once_flag once;
        std::shared_ptr<const Assets> assets;  ///< Null after an error.
        Verdict verdict;
        std::optional<Error> error;
    };

    const Baseline& baselineOf(std::size_t variant) {
        Baseline& baseline = baselines_[variant];
        std::call_once(baseline.once, [&] {
            const Scene scene = plan_.sceneOf(variant);
            const auto assets = compiled(scene);
            Result<Trial> trial = assets.and_then(Trial::start);
            if (!trial) {
                baseline.error = trial.error();
                return;
            }
            baseline.assets = *assets;
            baseline.verdict = trial->judge(scene.expectations, frameAt(plan_.seconds), progress_);
        });
        return baseline;
    }

    void note(std::size_t index, const std::optional<Finding>& finding, bool diverted) {
        const Outcome outcome = finding ? Outcome::Failed : (diverted ? Outcome::Diverted : Outcome::Passed);
        findings_[index] = finding;
        outcomes_[index] = static_cast<char>(outcome);
        if (onOutcome_) {
            onOutcome_(index, outcome);
        }
    }

    const Plan& plan_;
    Progress& progress_;
    const OnOutcome& onOutcome_;
    std::vector<std::size_t> queue_;
    std::atomic<std::size_t> next_ = 0;
    std::vector<Baseline> baselines_;
    std::vector<std::optional<Finding>> findings_;
    std::string outcomes_;
};

}  // namespace

Result<Exploration> explore(const Plan& plan, Shard shard, int threads, Progress& progress,
                            const OnOutcome& onOutcome) {
    const Workers workers(threads);
    Explorer explorer(plan, shard, progress, onOutcome);
    workers.forEach(workers.threads(), [&](std::size_t /*thread*/) { explorer.work(); });
    return explorer.finish(workers);
}

}  // namespace backlot::explore
