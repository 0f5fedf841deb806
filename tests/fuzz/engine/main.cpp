// The readers as a libFuzzer program. `./run fuzz` starts it; docs/contributing.md has the rest.

#include "tests/fuzz/damage.h"
#include "tests/fuzz/readers.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

namespace {

const backlot::fuzz::Reader* chosen = nullptr;

std::string_view textIn(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer sets these
// signatures.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// The first argument is `--READER`, which libFuzzer passes over. A folder after it is given the sound
/// inputs.
int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::vector<std::string> arguments(*words + 1, *words + *count);
    if (arguments.empty()) {
        for (const backlot::fuzz::Reader& reader : backlot::fuzz::readers()) {
            fmt::print("{}\n", reader.name);
        }
        std::exit(0);
    }
    chosen = &backlot::fuzz::readerNamed(arguments[0].substr(2));
    if (arguments.size() > 1 && std::filesystem::is_directory(arguments[1])) {
        for (int number = 0; const std::string& input : chosen->inputs()) {
            std::ofstream(fmt::format("{}/sound-{}", arguments[1], number++), std::ios::binary) << input;
        }
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    if (seed % 4 == 0 || textIn(data, size).find('\0', 1) != std::string_view::npos) {
        return LLVMFuzzerMutate(data, size, room);
    }
    const std::string text = backlot::fuzz::damagedText(std::string(textIn(data, size)), seed);
    return text.copy(reinterpret_cast<char*>(data), room);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    (void)chosen->read(textIn(data, size));
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
