#include "tests/support/networks.h"

#include "tests/support/play.h"
#include "tests/support/process.h"

namespace backlot::test {

Map mapIn(const std::filesystem::path& file) {
    return orThrow(compileMap(setupOf(file).map, Workers(1)));
}

std::set<std::string> connectionsOf(const Map& map) {
    const auto nameOf = [&](LaneIndex index) {
        const Lane& lane = map.lanes[index];
        return fmt::format("{}{}{}", map.authored.roads[lane.road].id, lane.backward ? '-' : '+',
                           lane.fromKerb);
    };
    std::set<std::string> all;
    for (const Lane& lane : map.lanes) {
        if (lane.isTurn()) {
            all.insert(nameOf(lane.from) + ">" + nameOf(lane.firstNext));
        }
    }
    return all;
}

std::vector<std::string> faultsOfTraffic(const std::filesystem::path& file, double seconds) {
    constexpr double kGive = 0.1;  // m
    Setup setup = setupOf(file);
    setup.trafficCount = static_cast<int>(8 * orThrow(compileMap(setup.map, Workers(1))).laneKm());
    Play play(std::move(setup));
    play.watch = TrafficWatch(*play.assets, kGive);
    play.run(seconds);
    std::vector<std::string> faults = play.watch.faults;
    if (play.watch.longestStand > 180 || play.watch.metresDriven < play.watch.secondsDriven ||
        play.world.vehicles.empty()) {
        faults.push_back("traffic stands: " + play.watch.longestStander);
    }
    return faults;
}

bool runNetconvert(std::vector<std::string> words, const std::filesystem::path& folder) {
    constexpr int kNoSuchProgram = 127;
    words.insert(words.begin(), {"netconvert", "--xml-validation", "never"});
    const Finished finished = runProgram(words, folder);
    if (finished.status != 0 && finished.status != kNoSuchProgram) {
        throw std::runtime_error(finished.err.substr(0, 2000));
    }
    return finished.status == 0;
}

}  // namespace backlot::test
