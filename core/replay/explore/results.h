#pragma once

#include "core/replay/explore/plan.h"

namespace backlot::explore {

/// Of one run. Results store these characters.
enum class Outcome : char {
    NotRun = ' ',
    Passed = '.',
    Diverted = '~',  ///< Nothing is wrong, and a ped ends elsewhere than without the fault.
    Failed = 'X',
};

/// All the runs that go wrong in one way.
struct Failure {
    std::string key;
    std::size_t firstCase = 0;  ///< The one that was shrunk.
    std::size_t runs = 0;
    std::string title;   ///< Of that case.
    std::string text;    ///< What goes wrong in the shrunk scene,
    double seconds = 0;  ///< and how long that must run to show it.

    /// "orphan_reservation-cancel-412.scene.json"
    std::string fileName() const;
    bool operator==(const Failure&) const = default;
};

struct Results {
    std::string plan;  ///< Its identity.
    std::vector<MatrixRow> rows;
    std::string outcomes;           ///< For each case.
    std::vector<Failure> failures;  ///< In the order of their first cases.

    std::size_t count(Outcome outcome) const;
    bool operator==(const Results&) const = default;
};

/// Adds the runs of another shard. It refuses one of another plan, or with a run that is already there.
Result<> merge(Results& results, const Results& shard);

std::string resultsText(const Results& results);
Result<Results> loadResults(const std::filesystem::path& file);

}  // namespace backlot::explore
