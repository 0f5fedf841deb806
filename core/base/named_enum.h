#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Declares a one-byte enum whose values can be named, so that each name is written once.
#define NAMED_ENUM(Name, ...)                                                                                \
    enum class Name : std::uint8_t { __VA_ARGS__ };                                                          \
    [[maybe_unused]] constexpr std::string_view spellingOf(Name) {                                           \
        return #__VA_ARGS__;                                                                                 \
    }

namespace backlot {

/// "AllWayStop" and "allWayStop" become "all_way_stop": the form of every name in files and JSON.
std::string toKey(std::string_view identifier);

/// "all_way_stop" becomes "All way stop": the form shown to people.
std::string toLabel(std::string_view key);

/// The keys of a comma-separated list of identifiers.
std::vector<std::string> keysIn(std::string_view spelling);

template <class Enum>
const std::vector<std::string>& keysOf() {
    static const std::vector<std::string> keys = keysIn(spellingOf(Enum{}));
    return keys;
}

template <class Enum>
const std::string& keyOf(Enum value) {
    return keysOf<Enum>().at(static_cast<std::size_t>(value));
}

template <class Enum>
std::optional<Enum> enumFromKey(std::string_view key) {
    const auto& keys = keysOf<Enum>();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (keys[i] == key) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

}  // namespace backlot
