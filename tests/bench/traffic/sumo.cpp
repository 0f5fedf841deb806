#include "core/base/random.h"
#include "tests/bench/peers.h"
#include "tests/bench/traffic/grid_city.h"

namespace backlot::bench {
namespace {

constexpr int kCycleSeconds = 90;  // SUMO's default

/// As netgenerate names it: "AA0" to "BD29".
std::string junctionName(glm::ivec2 at) {
    static_assert(kGridCity.size > 26, "smaller grids have one letter");
    return fmt::format("{:c}{:c}{}", 'A' + at.x / 26, 'A' + at.x % 26, at.y);
}

/// A random walk with no U-turns, as ambient traffic drives, and too long to finish.
std::string routeFor(int vehicle) {
    constexpr int kEdges = 16;
    const std::array<glm::ivec2, 4> ways = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    Random random(vehicle, {}, 0, "peer's route");
    glm::ivec2 at{random.below(kGridCity.size), random.below(kGridCity.size)};
    glm::ivec2 before = at;
    std::string route;
    for (int edges = 0; edges < kEdges;) {
        const glm::ivec2 next = at + ways[random.below(ways.size())];
        if (next != before && std::min(next.x, next.y) >= 0 && std::max(next.x, next.y) < kGridCity.size) {
            route += (edges++ > 0 ? " " : "") + junctionName(at) + junctionName(next);
            before = std::exchange(at, next);
        }
    }
    return route;
}

void writeRoutes(const std::filesystem::path& file) {
    std::ofstream out(file);
    out << "<routes>\n";
    for (int vehicle = 0; vehicle < kVehicles; ++vehicle) {
        out << fmt::format(R"(<vehicle id="{}" depart="0" departPos="random_free" departLane="best">)"
                           R"(<route edges="{}"/></vehicle>{})",
                           vehicle, routeFor(vehicle), '\n');
    }
    out << "</routes>\n";
}

/// Generated signals all change at once, so that a short timing could find the whole city at a red light.
void staggerSignals(const std::filesystem::path& file) {
    constexpr std::string_view kOffset = R"(programID="0" offset=")";
    std::string net = test::contentsOf(file);
    Random random(0, {}, 0, "peer's signals");
    for (std::size_t at = net.find(kOffset); at != std::string::npos; at = net.find(kOffset, at + 1)) {
        net.replace(at + kOffset.size(), 1, std::to_string(random.below(kCycleSeconds)));
    }
    std::ofstream(file) << net;
}

/// The mean of the numbers that follow each `label`.
double meanAfter(const std::string& text, std::string_view label) {
    double sum = 0;
    int count = 0;
    for (std::size_t at = text.find(label); at != std::string::npos; at = text.find(label, at + 1)) {
        sum += std::stod(text.substr(at + label.size(), 32));
        ++count;
    }
    if (count == 0) {
        throw std::runtime_error(fmt::format("SUMO's output lacks {}", label));
    }
    return sum / count;
}

}  // namespace

TrafficFigures measureSumo(const std::filesystem::path& folder) {
    runSumoProgram(fmt::format("netgenerate --grid --grid.number {} --grid.length {} --default.lanenumber {} "
                               "--default.speed {} --default-junction-type traffic_light --no-turnarounds "
                               "-o grid.net.xml",
                               kGridCity.size, kGridCity.spacing, kGridCity.lanes, Road().speed),
                   folder);
    staggerSignals(folder / "grid.net.xml");
    writeRoutes(folder / "grid.rou.xml");

    // The timed run takes our step, to SUMO's nearest millisecond, and SUMO's own figure leaves out loading.
    // The warm-up takes longer steps, each a whole number of those: otherwise most loaded vehicles halt.
    constexpr double kStep = 0.033;
    constexpr double kLongStep = kStep * kFramesPerSecond;
    constexpr double kWarm = kWarmUpSeconds * kLongStep;
    const std::string sumo = "sumo -n grid.net.xml --no-step-log --no-warnings --time-to-teleport -1";
    runSumoProgram(
        fmt::format("{} -r grid.rou.xml --step-length {:.3f} --end {:.3f} --save-state.times {:.3f} "
                    "--save-state.files warm.xml",
                    sumo, kLongStep, kWarm + kLongStep, kWarm),
        folder);
    const std::string log = runSumoProgram(
        fmt::format("{} --load-state warm.xml --begin {:.3f} --end {:.3f} --step-length {} --verbose "
                    "--summary-output summary.xml --summary-output.period {:.3f}",
                    sumo, kWarm, kWarm + kTimedSeconds * kLongStep, kStep, kLongStep),
        folder);
    const std::string summary = test::contentsOf(folder / "summary.xml");
    const double vehicles = meanAfter(summary, " running=\"");
    return {meanAfter(log, "UPS: "), vehicles, meanAfter(summary, " meanSpeed=\""),
            meanAfter(summary, " halting=\"") / vehicles};
}

}  // namespace backlot::bench
