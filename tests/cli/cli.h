#pragma once

#include "core/scene/json.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace backlot::test {

using Words = std::vector<std::string>;

inline Words linesOf(const std::string& text) {
    Words lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

/// A straight road through a crossing, a building, and a car that drives east along it.
inline constexpr std::string_view kStreet = R"(
    "nodes": [{"id": "w", "at": [-150, 0]}, {"id": "c", "at": [0, 0], "control": "signal"}, {"id": "e", "at": [150, 0]},
              {"id": "n", "at": [0, 100]}],
    "roads": [{"id": "a", "from": "w", "to": "c"}, {"id": "b", "from": "c", "to": "e"}, {"id": "up", "from": "c", "to": "n"}],
    "buildings": [{"id": "hq", "outline": [[20, 20], [40, 20], [40, 40], [20, 40]]}],
    "vehicles": [{"id": "car", "at": [-130, -1.75]}],
    "script": [{"time": 1, "actor": "car", "do": "go_to", "target": [-50, -1.75], "speed": 10}])";

/// Runs the real program in a folder of its own, which holds "street.scene.json".
class Cli : public testing::Test {
protected:
    Cli() { writeStreet(""); }

    void writeStreet(const std::string& moreKeys) const {
        dir.write("street.scene.json",
                  sceneWith(std::string(kStreet) + (moreKeys.empty() ? "" : ", ") + moreKeys));
    }

    Finished cli(Words words) const {
        const std::string ownCache = "XDG_CACHE_HOME=" + (dir / "cache").string();
        words.insert(words.begin(), {"env", ownCache, (binDir() / "backlot-cli").string()});
        return runProgram(words, dir / "");
    }

    /// The words of a line with no quotes in it.
    static Words split(const std::string& line) {
        std::istringstream stream(line);
        return {std::istream_iterator<std::string>(stream), {}};
    }

    Finished cli(const std::string& line) const { return cli(split(line)); }

    Json json(Words words, int status = 0) const {
        words.emplace_back("--json");
        const Finished finished = cli(words);
        EXPECT_EQ(finished.status, status) << finished.err << finished.out.substr(0, 3000);
        const Result<Json> parsed = parseJson(finished.out);
        EXPECT_TRUE(parsed) << finished.out;
        return parsed.value_or(Json());
    }

    Json json(const std::string& line, int status = 0) const { return json(split(line), status); }

    /// Exit 2, nothing on stdout, and one line that holds `text`.
    void expectRefusal(const std::string& line, const std::string& text) const {
        const Finished finished = cli(line);
        EXPECT_EQ(finished.status, 2) << line;
        EXPECT_EQ(finished.out, "") << line;
        EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << line << ": " << finished.err;
        EXPECT_THAT(finished.err, testing::HasSubstr(text)) << line;
    }

    TempDir dir;
};

// These throw, and so fail the test, if the key is missing or of another type.

inline const Json& at(const Json& object, std::string_view key) {
    const Json* found = object.find(key);
    return found ? *found : throw std::out_of_range("no key " + std::string(key));
}

inline double numberOf(const Json& json) {
    return json.as<double>() ? *json.as<double>() : static_cast<double>(std::get<std::int64_t>(json.value));
}

inline double numberAt(const Json& object, std::string_view key) {
    return numberOf(at(object, key));
}

inline std::string textAt(const Json& object, std::string_view key) {
    return std::get<std::string>(at(object, key).value);
}

inline Json::Array listAt(const Json& object, std::string_view key) {
    return std::get<Json::Array>(at(object, key).value);
}

}  // namespace backlot::test

namespace backlot {

inline void PrintTo(const Json& json, std::ostream* out) {
    *out << jsonLine(json);
}

}  // namespace backlot
