#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace backlot {

/// The name of a ped that a run makes for a vehicle: "car#driver", then "car#driver2"; or "car#stranger".
struct MadePedName {
    std::string_view vehicle;
    bool stranger = false;
    std::uint32_t number = 0;  ///< How many of its kind were made for the vehicle before.

    /// Nothing if the name has another form.
    static std::optional<MadePedName> parse(std::string_view name);
    std::string text() const;
};

}  // namespace backlot
