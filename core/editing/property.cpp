#include "core/editing/property.h"

#include "core/scene/suggest.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace backlot::edit {

Result<> Property::set(const PropertyValue& wanted) const {
    if (const auto* number = std::get_if<double>(&wanted)) {
        if (!(*number >= least && *number <= most) ||
            (type == Type::Whole && *number != std::floor(*number))) {
            return failure("", fmt::format("must be {}from {} to {}{}{}",
                                           type == Type::Whole ? "a whole number " : "", least, most,
                                           unit.empty() ? "" : " ", unit));
        }
    }
    if (type == Type::Choice && std::ranges::count(choices, std::get<std::string>(wanted)) == 0) {
        return failure("", "must be " + listOfChoices(choices));
    }
    return store ? store(wanted) : failure("", "cannot be changed");
}

Result<> Property::setText(const std::string& text) const {
    if (type != Type::Number && type != Type::Whole) {
        return set(text);
    }
    std::string digits = text;
    std::erase(digits, ' ');
    // A whole number has no decimals, so a comma in it only groups its digits.
    if (type == Type::Whole) {
        std::erase(digits, ',');
    }
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || (end != digits.data() + digits.size() && end != unit)) {
        return failure("", inQuotes(text) + " is not a number");
    }
    return set(number);
}

std::string Property::text() const {
    if (const auto* number = std::get_if<double>(&value)) {
        return fmt::format("{}", std::round(*number * 1e4) / 1e4 + 0.0);
    }
    const auto* words = std::get_if<std::string>(&value);
    return words ? *words : "";
}

Property noteRow(std::string group, std::string key, std::string label, std::string text) {
    return {.group = std::move(group),
            .key = std::move(key),
            .label = std::move(label),
            .value = std::move(text)};
}

Property buttonRow(std::string group, std::string key, std::string label, std::function<Result<>()> run) {
    return {.type = Property::Type::Button,
            .group = std::move(group),
            .key = std::move(key),
            .label = std::move(label),
            .store = [run = std::move(run)](const PropertyValue&) { return run(); }};
}

}  // namespace backlot::edit
