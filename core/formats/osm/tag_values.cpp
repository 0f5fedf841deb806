#include "core/formats/osm/tag_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace backlot::osm {
namespace {

constexpr double kKmPerMile = 1.609344;
constexpr double kKmPerNauticalMile = 1.852;
constexpr double kMetresPerFoot = 0.3048;

struct NamedLimit {
    std::string_view word;
    double kmPerHour;
};

// Limits by kind of road, as in "FR:rural". They differ a little between countries; these are the commonest.
constexpr std::array kNamedLimits{NamedLimit{"walk", 7},
                                  NamedLimit{"living_street", 10},
                                  NamedLimit{"bicycle_road", 30},
                                  NamedLimit{"urban", 50},
                                  NamedLimit{"nsl_restricted", 30 * kKmPerMile},
                                  NamedLimit{"nsl_single", 60 * kKmPerMile},
                                  NamedLimit{"nsl_dual", 70 * kKmPerMile},
                                  NamedLimit{"gb:motorway", 70 * kKmPerMile},
                                  NamedLimit{"de:rural", 100},
                                  NamedLimit{"rural", 90},
                                  NamedLimit{"national", 90},
                                  NamedLimit{"trunk", 100},
                                  NamedLimit{"motorway", 120},
                                  NamedLimit{"none", 140}};

bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<double> kmPerHourOf(const std::string& text) {
    const std::size_t digit = text.find_first_of("0123456789");
    if (digit == std::string::npos) {
        const auto* named = std::ranges::find_if(
            kNamedLimits, [&](const NamedLimit& limit) { return mentions(text, limit.word); });
        return named == kNamedLimits.end() ? std::nullopt : std::optional(named->kmPerHour);
    }
    const double number = parseNumber(text.substr(digit)).value_or(0);
    if (mentions(text, "mph") || text.starts_with("gb:") || text.starts_with("uk:")) {
        return number * kKmPerMile;
    }
    return mentions(text, "knot") ? number * kKmPerNauticalMile : number;
}

}  // namespace

bool isSet(std::string_view value) {
    return !isAnyOf(value, {"", "no", "false", "0"});
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.size(), text.find(separator, start));
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    std::string plain(trimmed(text));
    std::ranges::replace(plain, ',', '.');
    const char* first = plain.data() + (plain.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto read = std::from_chars(first, plain.data() + plain.size(), number, std::chars_format::fixed);
    return read.ec == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> parseLength(std::string_view text) {
    const std::optional<double> number = parseNumber(text);
    if (!number) {
        return std::nullopt;
    }
    if (const std::size_t mark = text.find('\''); mark != std::string_view::npos) {
        return (*number + parseNumber(text.substr(mark + 1)).value_or(0) / 12) * kMetresPerFoot;
    }
    return mentions(text, "ft") || mentions(text, "feet") ? *number * kMetresPerFoot : *number;
}

std::optional<double> parseSpeed(std::string_view text) {
    constexpr double kSlowest = 3;    // km/h
    constexpr double kFastest = 300;  // km/h
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    const std::optional<double> kmPerHour = kmPerHourOf(lower);
    if (!kmPerHour || *kmPerHour < kSlowest || *kmPerHour > kFastest) {
        return std::nullopt;
    }
    return *kmPerHour / 3.6;
}

}  // namespace backlot::osm
