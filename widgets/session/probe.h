#pragma once

#include "core/world/simulation.h"

#include <mutex>

namespace backlot::ui {

/// A simulation for asking about a frame without touching the run. It lasts from one question to the next,
/// since its flow fields take long to make. Any thread may ask.
class Probe {
public:
    explicit Probe(std::shared_ptr<const Assets> assets) : assets_(std::move(assets)) {}

    /// Returns `question(simulation)`.
    template <class Question>
    auto ask(const Question& question) {
        const std::scoped_lock lock(mutex_);
        return question(simulation_
                            ? *simulation_
                            : simulation_.emplace(Simulation::create(assets_, {.threads = 1}).value()));
    }

private:
    std::shared_ptr<const Assets> assets_;
    std::mutex mutex_;
    std::optional<Simulation> simulation_;
};

}  // namespace backlot::ui
