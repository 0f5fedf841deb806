#include "app/cli/state_file.h"

#include "app/cli/version.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"

namespace backlot::cli {
namespace {

constexpr std::uintmax_t kMaxStateBytes = std::uintmax_t{2} << 30;

struct HeaderLine {
    std::string text;
    const char* mismatch;
};

std::array<HeaderLine, 3> headerOf(const RunIdentity& identity) {
    return {{
        {"backlot state\n", "not a state from --save-state"},
        {"build " + hashText(identity.build) + "\n", "it was saved by another build of backlot-cli"},
        {"scene " + hashText(identity.setup) + "\n",
         "it was saved from another scene, or with another --traffic, --crowd or --seed"},
    }};
}

}  // namespace

RunIdentity identityOf(const Setup& setup) {
    const std::string text = sceneText({setup});
    return {buildHash(), hashBytes(std::as_bytes(std::span(text)))};
}

Result<> saveState(const std::filesystem::path& file, const RunIdentity& identity, const World& world) {
    std::string bytes;
    for (const HeaderLine& line : headerOf(identity)) {
        bytes += line.text;
    }
    const std::vector<std::byte> saved = saveWorld(world);
    bytes.append(reinterpret_cast<const char*>(saved.data()), saved.size());
    return replaceFile(file, bytes);
}

Result<World> loadState(const std::filesystem::path& file, const RunIdentity& identity) {
    const Result<std::string> bytes = readWholeFile(file, kMaxStateBytes);
    if (!bytes) {
        return failure(bytes.error());
    }
    std::string_view rest = *bytes;
    for (const HeaderLine& line : headerOf(identity)) {
        if (!rest.starts_with(line.text)) {
            const bool cutShort = line.text.starts_with(rest);
            return failure(
                Error{file.string(), "header", cutShort ? "the saved state ends early" : line.mismatch});
        }
        rest.remove_prefix(line.text.size());
    }
    return loadWorld(std::as_bytes(std::span(rest))).map_error([&](Error error) {
        error.file = file.string();
        return error;
    });
}

}  // namespace backlot::cli
