#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

// All inline, because the benchmarks use it without the test library.

namespace backlot::test {

inline std::string contentsOf(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

struct Finished {
    int status = -1;  ///< 127 if there is no such program, and above 128 after a crash.
    std::string out;
    std::string err;
};

inline std::string shellQuoted(std::string_view word) {
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return quoted + "'";
}

/// Runs a program to its end in `folder`, where it also leaves its output.
inline Finished runProgram(const std::vector<std::string>& words, const std::filesystem::path& folder) {
    std::string line = "cd " + shellQuoted(folder.string()) + " && {";
    for (const std::string& word : words) {
        line += " " + shellQuoted(word);
    }
    line += " >.stdout 2>.stderr; echo $? >.status; }";
    if (std::system(line.c_str()) != 0) {  // NOLINT(bugprone-command-processor): each word is quoted.
        return {};
    }
    return {std::stoi(contentsOf(folder / ".status")), contentsOf(folder / ".stdout"),
            contentsOf(folder / ".stderr")};
}

}  // namespace backlot::test
