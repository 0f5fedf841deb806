#include "core/replay/explore/results.h"

#include "core/scene/files.h"
#include "core/scene/keys/cursor.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::explore {
namespace {

constexpr std::string_view kFormat = "backlot-exploration";

Failure failureOf(const Cursor& at) {
    const auto count = [&](const char* key) {
        return static_cast<std::size_t>(at.require(key).whole(0, std::numeric_limits<int>::max()));
    };
    const Cursor key = at.require("key");
    if (key.text().find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        key.failExpecting("lower-case letters, digits, _ and -");
    }
    return {key.text(),
            count("case"),
            count("runs"),
            at.require("title").text(),
            at.require("text").text(),
            at.require("seconds").number(0, kMaxSeconds)};
}

Results resultsOf(const Cursor& root) {
    if (const Cursor format = root.require("format"); format.text() != kFormat) {
        format.failExpecting(kFormat);
    }
    root.require("version").whole(1, 1);
    Results results{root.require("plan").text()};
    const Cursor rows = root.require("rows");
    for (std::size_t i = 0; i < rows.itemCount(); ++i) {
        const Cursor at = rows.item(i);
        const Cursor columns = at.require("columns");
        MatrixRow& row = results.rows.emplace_back(
            MatrixRow{at.require("title").text(), {}, at.require("by_frame").truth()});
        for (std::size_t column = 0; column < columns.itemCount(); ++column) {
            row.columns.push_back(columns.item(column).text());
        }
        const Cursor outcomes = at.require("outcomes");
        if (outcomes.text().size() != row.columns.size()) {
            outcomes.failExpecting("one character for each column");
        }
        results.outcomes += outcomes.text();
    }
    const Cursor failures = root.require("failures");
    for (std::size_t i = 0; i < failures.itemCount(); ++i) {
        results.failures.push_back(failureOf(failures.item(i)));
    }
    return results;
}

}  // namespace

std::string Failure::fileName() const {
    return fmt::format("{}-{}{}", key, firstCase, kSceneExtension);
}

std::size_t Results::count(Outcome outcome) const {
    return std::ranges::count(outcomes, static_cast<char>(outcome));
}

Result<> merge(Results& results, const Results& shard) {
    constexpr auto kNotRun = static_cast<char>(Outcome::NotRun);
    if (shard.plan != results.plan || shard.outcomes.size() != results.outcomes.size()) {
        return failure("plan", "it explores another scene, or has other options");
    }
    for (std::size_t i = 0; i < shard.outcomes.size(); ++i) {
        if (shard.outcomes[i] != kNotRun &&
            std::exchange(results.outcomes[i], shard.outcomes[i]) != kNotRun) {
            return failure("rows", "another shard has some of the same runs");
        }
    }
    for (const Failure& theirs : shard.failures) {
        const auto own = std::ranges::find(results.failures, theirs.key, &Failure::key);
        if (own == results.failures.end()) {
            results.failures.push_back(theirs);
            continue;
        }
        const std::size_t runs = own->runs + theirs.runs;
        *own = theirs.firstCase < own->firstCase ? theirs : *own;
        own->runs = runs;
    }
    std::ranges::sort(results.failures, {}, &Failure::firstCase);
    return {};
}

std::string resultsText(const Results& results) {
    Json::Array rows;
    std::size_t first = 0;
    for (const MatrixRow& row : results.rows) {
        rows.emplace_back(Json::Object{{"title", row.title},
                                       {"by_frame", row.byFrame},
                                       {"outcomes", results.outcomes.substr(first, row.columns.size())},
                                       {"columns", Json::Array(row.columns.begin(), row.columns.end())}});
        first += row.columns.size();
    }
    Json::Array failures;
    for (const Failure& one : results.failures) {
        failures.emplace_back(Json::Object{{"key", one.key},
                                           {"case", one.firstCase},
                                           {"runs", one.runs},
                                           {"title", one.title},
                                           {"text", one.text},
                                           {"seconds", one.seconds},
                                           {"scene", one.fileName()}});
    }
    return jsonDocument({{"format", kFormat},
                         {"version", 1},
                         {"plan", results.plan},
                         {"failures", std::move(failures)},
                         {"rows", std::move(rows)}});
}

Result<Results> loadResults(const std::filesystem::path& file) {
    const auto read = [](const Json& json) -> Result<Results> {
        try {
            Reading reading;
            return resultsOf(Cursor(json, reading));
        } catch (const BadValue& bad) {
            return failure(bad.error);
        }
    };
    return readWholeFile(file, kMaxSceneBytes).and_then(parseJson).and_then(read).map_error([&](Error error) {
        error.file = file.string();
        return error;
    });
}

}  // namespace backlot::explore
