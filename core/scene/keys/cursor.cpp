#include "core/scene/keys/cursor.h"

#include "core/scene/suggest.h"

#include <fmt/core.h>

#include <array>

namespace backlot {
namespace {

constexpr std::size_t kMostWarnings = 200;

std::string describe(const Json& json) {
    if (const auto* items = json.as<Json::Array>()) {
        return fmt::format("a list of {}", items->size());
    }
    if (const auto* text = json.as<std::string>()) {
        return "the text " + inQuotes(*text);
    }
    return json.as<Json::Object>() ? "an object" : jsonLine(json);
}

}  // namespace

const Reading::Named* Reading::find(Kind kind, std::string_view id) {
    const Names& names = namesOf(kind);
    const auto found = names.find(id);
    return found == names.end() ? nullptr : &found->second;
}

void Reading::warn(std::string place, const std::string& cause) {
    const bool full = warnings_.size() >= kMostWarnings && !repeats_.contains(cause);
    const std::string& said = full ? "more warnings follow, which are not listed" : cause;
    if (repeats_[said]++ == 0) {
        warnings_.push_back({{}, std::move(place), said});
    }
}

std::vector<Error> Reading::warnings() const {
    std::vector<Error> all = warnings_;
    for (Error& warning : all) {
        if (const std::size_t count = repeats_.at(warning.cause); count > 1) {
            warning.place += fmt::format(" and {} more", count - 1);
        }
    }
    return all;
}

std::string_view nounOf(Reading::Kind kind) {
    constexpr std::array kNouns = {"node", "road", "building",     "speed zone", "wall", "prop",    "mesh",
                                   "area", "link", "traffic area", "unit type",  "ped",  "vehicle", "crowd"};
    return kNouns.at(static_cast<std::size_t>(kind));
}

std::string Cursor::place() const {
    if (!parent_) {
        return "top level";
    }
    if (!key_) {
        return fmt::format("{}[{}]", parent_->place(), index_);
    }
    const std::string quoted = inQuotes(*key_);
    const std::string key = quoted.substr(1, quoted.size() - 2);
    return parent_->parent_ ? parent_->place() + "." + key : key;
}

void Cursor::fail(std::string cause) const {
    throw BadValue{{{}, place(), std::move(cause)}};
}

void Cursor::failExpecting(std::string_view wanted) const {
    fail(fmt::format("expected {}, found {}", wanted, describe(*json_)));
}

bool Cursor::truth() const {
    if (!json_->as<bool>()) {
        failExpecting("true or false");
    }
    return *json_->as<bool>();
}

const std::string& Cursor::text() const {
    if (!json_->as<std::string>()) {
        failExpecting("text in quotes");
    }
    return *json_->as<std::string>();
}

double Cursor::number(double least, double most) const {
    double value = 0;
    if (const auto* real = json_->as<double>()) {
        value = *real;
    } else if (const auto* small = json_->as<std::int64_t>()) {
        value = static_cast<double>(*small);
    } else if (const auto* large = json_->as<std::uint64_t>()) {
        value = static_cast<double>(*large);
    } else {
        failExpecting("a number");
    }
    if (!(value >= least && value <= most)) {
        failExpecting(fmt::format("a number from {} to {}", least, most));
    }
    return value + 0.0;  // Adding zero turns -0 into 0, as a save does.
}

std::int64_t Cursor::whole(std::int64_t least, std::int64_t most) const {
    const double value = number(static_cast<double>(least), static_cast<double>(most));
    if (value != std::floor(value)) {
        failExpecting("a whole number");
    }
    return static_cast<std::int64_t>(value);
}

const Json::Object& Cursor::members() const {
    if (!json_->as<Json::Object>()) {
        failExpecting("an object in { }");
    }
    return *json_->as<Json::Object>();
}

std::size_t Cursor::itemCount() const {
    if (!json_->as<Json::Array>()) {
        failExpecting("a list in [ ]");
    }
    return json_->as<Json::Array>()->size();
}

Cursor Cursor::item(std::size_t index) const {
    Cursor child(json_->as<Json::Array>()->at(index), *reading_);
    child.parent_ = this;
    child.index_ = index;
    return child;
}

Cursor Cursor::member(const Json::Member& member) const {
    Cursor child(member.second, *reading_);
    child.parent_ = this;
    child.key_ = &member.first;
    return child;
}

std::optional<Cursor> Cursor::find(std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &Json::Member::first);
    if (found == members().end() || found->second.isNull()) {
        return std::nullopt;
    }
    return member(*found);
}

Cursor Cursor::require(std::string_view key) const {
    const std::optional<Cursor> found = find(key);
    if (found) {
        return *found;
    }
    for (const Json::Member& other : members()) {
        if (!didYouMean(other.first, std::array{std::string(key)}).empty() && other.first != key) {
            fail(fmt::format("{} is missing; is {} a slip for it?", inQuotes(key), inQuotes(other.first)));
        }
    }
    fail(inQuotes(key) + " is missing");
}

}  // namespace backlot
