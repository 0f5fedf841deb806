#include "app/cli/run_outcome.h"

#include "app/cli/output.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

#include <numeric>

namespace backlot::cli {
namespace {

constexpr std::size_t kViolationsShown = 20;

double totalMs(const RunOutcome& outcome) {
    return std::accumulate(outcome.stepMs.begin(), outcome.stepMs.end(), 0.0);
}

void addStepTimes(Report& report, const RunOutcome& outcome) {
    double mean = 0;
    double p99 = 0;
    if (std::vector<float> times = outcome.stepMs; !times.empty()) {
        const auto rank = times.begin() + static_cast<std::ptrdiff_t>((times.size() * 99 - 1) / 100);
        std::ranges::nth_element(times, rank);
        p99 = *rank;
        mean = totalMs(outcome) / static_cast<double>(times.size());
        report.text +=
            row("Step", fmt::format("{:.3f} ms on average, {:.3f} ms at the 99th percentile", mean, p99));
    }
    const auto toNanoseconds = [](double ms) { return std::round(ms * 1e6) / 1e6; };
    report.json.emplace_back("step_ms",
                             Json::Object{{"mean", toNanoseconds(mean)}, {"p99", toNanoseconds(p99)}});
}

void addCounts(Report& report, const World& world) {
    const std::array<int, 3> counts = world.tierCounts();
    Json::Object tiers;
    std::string text;
    for (const std::string& tier : keysOf<Tier>()) {
        const int count = counts.at(tiers.size());
        tiers.emplace_back(tier, count);
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, tier);
    }
    report.json.emplace_back("tiers", std::move(tiers));
    report.json.emplace_back("units", world.crowd.size());
    report.text += row("Vehicles", text) + row("Units", std::to_string(world.crowd.size()));
}

std::string verdictText(const ExpectationOutcome& outcome) {
    return "at " + momentText(outcome.frame) + (outcome.evidence.empty() ? "" : ", " + outcome.evidence);
}

void addExpectations(Report& report, const std::vector<ExpectationOutcome>& outcomes) {
    const std::size_t met = std::ranges::count(outcomes, true, &ExpectationOutcome::met);
    report.failed |= met < outcomes.size();
    report.text +=
        row("Expectations", outcomes.empty() ? "none" : fmt::format("{} of {} met", met, outcomes.size()));
    Json::Array list;
    for (const ExpectationOutcome& outcome : outcomes) {
        list.emplace_back(Json::Object{{"that", outcome.expectation.that},
                                       {"met", outcome.met},
                                       {"frame", outcome.frame},
                                       {"evidence", outcome.evidence}});
        report.text +=
            fmt::format("  {:<6} {}\n", outcome.met ? "met" : "UNMET", titleOf(outcome.expectation));
        report.text += outcome.met ? "" : fmt::format("{:9}{}\n", "", verdictText(outcome));
    }
    report.json.emplace_back("expectations", std::move(list));
}

std::string violationLines(const std::vector<Event>& violations, const Assets& assets) {
    std::string lines;
    const std::size_t shown = std::min(violations.size(), kViolationsShown);
    for (const Event& event : std::span(violations).first(shown)) {
        lines += eventLine(assets, event);
    }
    return shown < violations.size() ? lines + fmt::format("  and {} more\n", violations.size() - shown)
                                     : lines;
}

std::string xmlText(std::string_view text) {
    std::string escaped;
    for (const char c : asUtf8(text)) {
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\n') {
            escaped += fmt::format("&#{};", static_cast<int>(c));
        } else {
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML cannot hold control characters.
        }
    }
    return escaped;
}

}  // namespace

Report reportOf(const RunOutcome& outcome, const Assets& assets, const World& world) {
    const std::string hash = hashText(hashOf(world));
    Report report{{{"frames", world.frame}, {"hash", hash}},
                  row("Ran to", momentText(world.frame)) + row("Hash", hash),
                  !outcome.violations.empty()};
    addStepTimes(report, outcome);
    addCounts(report, world);
    addExpectations(report, outcome.expectations);

    Json::Array violations;
    for (const Event& event : outcome.violations) {
        violations.push_back(eventJson(assets, event));
    }
    report.text += row("Violations", violations.empty() ? "none" : std::to_string(violations.size()));
    report.text += violationLines(outcome.violations, assets);
    report.json.emplace_back("violations", std::move(violations));
    return report;
}

std::string junitOf(const RunOutcome& outcome, const Assets& assets, const std::string& suite) {
    std::string cases;
    int failures = 0;
    const auto addCase = [&](std::string_view name, bool passed, std::string_view why) {
        failures += passed ? 0 : 1;
        cases += fmt::format(R"(    <testcase classname="{}" name="{}")", xmlText(suite), xmlText(name));
        cases += passed ? "/>\n"
                        : fmt::format("><failure message=\"{0}\">{0}</failure></testcase>\n", xmlText(why));
    };
    for (const ExpectationOutcome& one : outcome.expectations) {
        addCase(titleOf(one.expectation), one.met, verdictText(one));
    }
    addCase("no invariant is broken", outcome.violations.empty(), violationLines(outcome.violations, assets));
    const std::string totals =
        fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", outcome.expectations.size() + 1,
                    failures, totalMs(outcome) / 1000);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
                       "  <testsuite name=\"{1}\" {0}>\n{2}  </testsuite>\n</testsuites>\n",
                       totals, xmlText(suite), cases);
}

}  // namespace backlot::cli
