#include "app/cli/option_values.h"

#include "core/base/words.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"
#include "core/world/simulation.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

[[noreturn]] void failExpecting(std::string_view wanted, std::string_view found) {
    throw BadOption(fmt::format("expected {}, found {}", wanted, inQuotes(found)));
}

template <class Number>
Number readInRange(std::string_view text, Number least, Number most, std::string_view noun) {
    const std::optional<Number> number = numberIn<Number>(text);
    if (!number || *number < least || *number > most) {
        failExpecting(fmt::format("{} from {} to {}", noun, least, most), text);
    }
    return *number;
}

std::vector<std::string_view> splitAtCommas(std::string_view text) {
    std::vector<std::string_view> parts;
    for (std::size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1) {
        parts.push_back(text.substr(begin, text.find(',', begin) - begin));
    }
    return parts;
}

}  // namespace

std::uint64_t readWhole(std::string_view text, std::uint64_t least, std::uint64_t most) {
    return readInRange(text, least, most, "a whole number");
}

double readNumber(std::string_view text, double least, double most) {
    return readInRange(text, least, most, "a number");
}

Frame readFrame(std::string_view text) {
    return readInRange(text, 0, frameAt(kMaxSeconds), "a frame");
}

std::vector<Frame> readFrames(std::string_view text) {
    std::vector<Frame> frames;
    std::ranges::transform(splitAtCommas(text), std::back_inserter(frames), readFrame);
    return frames;
}

std::vector<TierChoice> readTiers(std::string_view text) {
    std::vector<TierChoice> tiers;
    std::ranges::transform(splitAtCommas(text), std::back_inserter(tiers), readTier);
    return tiers;
}

Place readPlace(std::string_view text) {
    const std::vector<std::string_view> parts = splitAtCommas(text);
    if (parts.size() != 2 && parts.size() != 3) {
        failExpecting("X,Y or X,Y,Z", text);
    }
    Place place{{readNumber(parts[0], -kMaxCoordinate, kMaxCoordinate),
                 readNumber(parts[1], -kMaxCoordinate, kMaxCoordinate)}};
    if (parts.size() == 3) {
        place.z = readNumber(parts[2], -kMaxHeight, kMaxHeight);
    }
    return place;
}

Bounds readCrop(std::string_view text) {
    const std::vector<std::string_view> parts = splitAtCommas(text);
    if (parts.size() != 4) {
        failExpecting("WEST,SOUTH,EAST,NORTH in degrees", text);
    }
    const Bounds crop{{readNumber(parts[0], -180, 180), readNumber(parts[1], -90, 90)},
                      {readNumber(parts[2], -180, 180), readNumber(parts[3], -90, 90)}};
    if (crop.min.x >= crop.max.x || crop.min.y >= crop.max.y) {
        failExpecting("WEST,SOUTH,EAST,NORTH with west below east and south below north", text);
    }
    return crop;
}

DrivingSide readSide(std::string_view text) {
    const std::optional<DrivingSide> side = enumFromKey<DrivingSide>(lowerCase(text));
    if (!side) {
        failExpecting(listOfChoices(keysOf<DrivingSide>()), text);
    }
    return *side;
}

std::string readSimd(std::string_view text) {
    std::vector<std::string> names{"best", "scalar"};
    std::ranges::copy_if(simdTargets(), std::back_inserter(names),
                         [](const std::string& name) { return name != "best" && name != "scalar"; });
    if (std::ranges::find(names, lowerCase(text)) == names.end()) {
        failExpecting(listOfChoices(names) + " on this processor", text);
    }
    return lowerCase(text);
}

std::filesystem::path readPath(std::string_view text) {
    if (text.empty()) {
        failExpecting("the name of a file", text);
    }
    return text;
}

TierChoice readTier(std::string_view text) {
    const std::optional<TierChoice> tier = enumFromKey<TierChoice>(lowerCase(text));
    if (!tier) {
        failExpecting("real, dummy, far or auto", text);
    }
    return *tier;
}

AdapterKind readAdapter(std::string_view text) {
    const std::optional<AdapterKind> adapter = enumFromKey<AdapterKind>(lowerCase(text));
    if (!adapter) {
        failExpecting("bullet, null or game", text);
    }
    return *adapter;
}

}  // namespace backlot::cli
