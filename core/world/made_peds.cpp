#include "core/world/made_peds.h"

#include <fmt/core.h>

#include <charconv>

namespace backlot {

std::optional<MadePedName> MadePedName::parse(std::string_view name) {
    const std::size_t mark = name.rfind('#');
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (mark == std::string_view::npos) {
        return std::nullopt;
    }
    std::uint16_t ordinal = 1;
    std::from_chars(name.data() + digits, name.data() + name.size(), ordinal);
    const MadePedName made{name.substr(0, mark), name.substr(mark).starts_with("#stranger"), ordinal - 1U};
    return ordinal > 0 && made.text() == name ? std::optional(made) : std::nullopt;
}

std::string MadePedName::text() const {
    return fmt::format("{}#{}{}", vehicle, stranger ? "stranger" : "driver",
                       number > 0 ? std::to_string(number + 1) : "");
}

}  // namespace backlot
