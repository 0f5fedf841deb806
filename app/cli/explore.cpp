#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"

#include <fmt/core.h>

#include <chrono>
#include <mutex>

namespace backlot::cli {
namespace {

namespace fs = std::filesystem;
using explore::Failure;
using explore::Outcome;
using explore::Results;

constexpr std::string_view kWholeResults = "results.json";
constexpr std::string_view kShardStart = "shard-";

Result<> makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    return error ? failure(Error{folder.string(), {}, "cannot be made: " + error.message()}) : Result<>();
}

/// Says now and then how far a long exploration has got.
class Ticker {
public:
    explicit Ticker(std::size_t runs) : runs_(runs) {}

    void operator()(std::size_t /*index*/, Outcome /*outcome*/) {
        constexpr double kFirst = 5;  // s
        const std::scoped_lock lock(mutex_);
        const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
        if (++done_ < runs_ && seconds > std::max(kFirst, 1.5 * lastSaid_)) {
            lastSaid_ = seconds;
            fmt::print(
                stderr, "{} of {} runs, and about {:.0f} s to go; --every and --shard make them fewer\n",
                done_, runs_, seconds * static_cast<double>(runs_ - done_) / static_cast<double>(done_));
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    std::mutex mutex_;
    Clock::time_point start_ = Clock::now();
    std::size_t runs_;
    std::size_t done_ = 0;
    double lastSaid_ = 0;
};

/// A row that is too long for a terminal shows the worst of each few cells.
std::string cellsText(std::string_view cells) {
    constexpr std::size_t kWidth = 64;
    const std::size_t each = (cells.size() + kWidth - 1) / kWidth;
    std::string text;
    for (std::size_t i = 0; i < cells.size(); i += each) {
        const std::string_view some = cells.substr(i, each);
        constexpr std::array kWorstFirst{Outcome::Failed, Outcome::Diverted, Outcome::Passed};
        const auto* worst = std::ranges::find_if(kWorstFirst, [&](Outcome one) {
            return some.find(static_cast<char>(one)) != std::string_view::npos;
        });
        text += static_cast<char>(worst != kWorstFirst.end() ? *worst : Outcome::NotRun);
    }
    return text;
}

Report describe(const Results& results, const fs::path& folder) {
    Report report{.failed = !results.failures.empty()};
    std::size_t widest = 0;
    for (const explore::MatrixRow& one : results.rows) {
        widest = std::max(widest, one.title.size());
    }
    std::size_t first = 0;
    for (const explore::MatrixRow& one : results.rows) {
        report.text +=
            fmt::format("{:<{}}  {}\n", one.title, widest,
                        cellsText(std::string_view(results.outcomes).substr(first, one.columns.size())));
        first += one.columns.size();
    }
    const std::size_t runs = results.outcomes.size() - results.count(Outcome::NotRun);
    report.text += fmt::format("\n{} of {} runs: {} passed (.), {} with a ped diverted (~), {} failed (X)\n",
                               runs, results.outcomes.size(), results.count(Outcome::Passed),
                               results.count(Outcome::Diverted), results.count(Outcome::Failed));
    Json::Array failures;
    for (const Failure& one : results.failures) {
        const std::string scene = (folder / one.fileName()).string();
        failures.emplace_back(Json::Object{{"key", one.key},
                                           {"runs", one.runs},
                                           {"title", one.title},
                                           {"text", one.text},
                                           {"scene", scene},
                                           {"seconds", one.seconds}});
        report.text += fmt::format("\n{}, and {} more: {}\n  backlot-cli run {} --seconds {}\n", one.title,
                                   one.runs - 1, one.text, scene, one.seconds);
    }
    report.json = {{"runs", runs},
                   {"planned", results.outcomes.size()},
                   {"diverted", results.count(Outcome::Diverted)},
                   {"failed", results.count(Outcome::Failed)},
                   {"failures", std::move(failures)}};
    return report;
}

Result<std::vector<fs::path>> shardsIn(const std::vector<fs::path>& folders) {
    std::vector<fs::path> files;
    for (const fs::path& folder : folders) {
        std::error_code error;
        const std::size_t before = files.size();
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
            if (entry.path().filename().string().starts_with(kShardStart) &&
                hasEnding(entry.path(), ".json")) {
                files.push_back(entry.path());
            }
        }
        if (files.size() == before) {
            return failure(
                Error{folder.string(),
                      {},
                      error ? "cannot be read: " + error.message() : "holds no results of a shard"});
        }
    }
    std::ranges::sort(files);
    return files;
}

/// By way of a scene, so that its paths hold in the new folder.
Result<> copyScene(const fs::path& from, const fs::path& to) {
    std::error_code ignored;
    if (fs::equivalent(from, to, ignored)) {
        return {};
    }
    return openScene({.file = from}).and_then([&](const Scene& scene) { return saveScene(scene, to); });
}

}  // namespace

Result<Report> exploreCommand(const Arguments& arguments) {
    Progress progress;
    explore::Sweep sweep = arguments.sweep;
    sweep.seconds = arguments.seconds;
    const Result<explore::Plan> plan = openShapedScene(arguments).and_then(
        [&](Scene scene) { return explore::makePlan(std::move(scene), sweep, progress); });
    const explore::Shard shard = arguments.shard;
    const Result<explore::Exploration> found = plan.and_then([&](const auto& own) {
        return makeFolder(arguments.output).and_then([&] {
            printWarnings(own.scene);
            Ticker ticker(own.cases.size() / shard.of);
            return explore::explore(own, shard, arguments.engine.threads, progress, std::ref(ticker));
        });
    });
    if (!found) {
        return failure(found.error());
    }
    Result<> written;
    for (std::size_t i = 0; written && i < found->scenes.size(); ++i) {
        written = saveScene(found->scenes[i], arguments.output / found->results.failures[i].fileName());
    }
    const std::string name =
        fmt::format("{}{}-of-{}.json", kShardStart, shard.index == 0 ? shard.of : shard.index, shard.of);
    return written
        .and_then([&] {
            return replaceFile(arguments.output / (shard.of > 1 ? name : std::string(kWholeResults)),
                               resultsText(found->results));
        })
        .map([&] { return describe(found->results, arguments.output); });
}

Result<Report> mergeCommand(const Arguments& arguments) {
    const Result<std::vector<fs::path>> files = shardsIn(arguments.moreFiles);
    if (!files) {
        return failure(files.error());
    }
    Results whole;
    std::map<std::string, fs::path> scenes;
    for (const fs::path& file : *files) {
        const Result<> merged = explore::loadResults(file).and_then([&](const Results& shard) {
            for (const Failure& one : shard.failures) {
                scenes[one.fileName()] = file.parent_path() / one.fileName();
            }
            if (whole.plan.empty()) {
                whole = shard;
                return Result<>();
            }
            return merge(whole, shard);
        });
        if (!merged) {
            return failure(Error{file.string(), merged.error().place, merged.error().cause});
        }
    }
    if (const std::size_t missing = whole.count(Outcome::NotRun); missing > 0) {
        return failure(Error{
            arguments.moreFiles[0].string(),
            {},
            fmt::format("a shard is missing: {} of {} runs are in none", missing, whole.outcomes.size())});
    }
    Result<> written = makeFolder(arguments.output);
    for (const Failure& one : whole.failures) {
        written = written.and_then(
            [&] { return copyScene(scenes[one.fileName()], arguments.output / one.fileName()); });
    }
    return written.and_then([&] { return replaceFile(arguments.output / kWholeResults, resultsText(whole)); })
        .map([&] { return describe(whole, arguments.output); });
}

}  // namespace backlot::cli
