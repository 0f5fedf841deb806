#pragma once

#include <atomic>

namespace backlot {

/// Shared between long work and whoever waits for it; any thread may use any member.
class Progress {
public:
    /// `stage` must be a literal, such as "Reading roads"; `fraction` is of that stage.
    void report(const char* stage, double fraction) {
        stage_ = stage;
        fraction_ = fraction;
    }
    const char* stage() const { return stage_; }
    double fraction() const { return fraction_; }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

private:
    std::atomic<const char*> stage_ = "";
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

/// The cause of the error that cancelled work returns.
inline constexpr const char* kCancelled = "cancelled";

}  // namespace backlot
