#pragma once

#include "core/base/maths.h"
#include "core/scene/json.h"

#include <map>
#include <optional>

namespace backlot {

/// What the reading of one file has learnt so far, its base included.
class Reading {
public:
    enum class Kind : std::uint8_t {
        Node,
        Road,
        Building,
        SpeedZone,
        Wall,
        Prop,
        Mesh,
        NavArea,
        NavLink,
        TrafficArea,
        UnitType,
        Ped,
        Vehicle,
        Crowd
    };

    struct Named {
        Kind kind = Kind::Node;
        std::size_t index = 0;  ///< In its list of the setup.
    };
    using Names = std::map<std::string, Named, std::less<>>;

    /// Peds, vehicles and crowds share their ids; each other kind has its own.
    Names& namesOf(Kind kind) { return names_[std::min(kind, Kind::Ped)]; }
    const Named* find(Kind kind, std::string_view id);

    /// Warnings with one cause become one, at the first place, with their number.
    void warn(std::string place, const std::string& cause);
    std::vector<Error> warnings() const;

    Bounds extent;  ///< Of all that has been placed.

private:
    std::map<Kind, Names> names_;
    std::vector<Error> warnings_;
    std::map<std::string, std::size_t> repeats_;
};

std::string_view nounOf(Reading::Kind kind);

/// Thrown by a Cursor and caught by readScene, which keeps the tables of keys free of error handling.
struct BadValue {
    Error error;
};

/// A value in the file, which knows its place. It must not outlive the cursor that it came from.
class Cursor {
public:
    Cursor(const Json& root, Reading& reading) : json_(&root), reading_(&reading) {}

    const Json& json() const { return *json_; }
    Reading& reading() const { return *reading_; }

    /// "roads[3].to"
    std::string place() const;
    [[noreturn]] void fail(std::string cause) const;
    /// "expected a number, found a list"
    [[noreturn]] void failExpecting(std::string_view wanted) const;
    void warn(const std::string& cause) const { reading_->warn(place(), cause); }

    // Each of these fails on a value of another type, or out of range.
    bool truth() const;
    const std::string& text() const;
    double number(double least, double most) const;
    std::int64_t whole(std::int64_t least, std::int64_t most) const;
    const Json::Object& members() const;
    std::size_t itemCount() const;

    Cursor item(std::size_t index) const;
    Cursor member(const Json::Member& member) const;
    /// Null counts as absent.
    std::optional<Cursor> find(std::string_view key) const;
    Cursor require(std::string_view key) const;

private:
    const Json* json_;
    Reading* reading_;
    const Cursor* parent_ = nullptr;
    const std::string* key_ = nullptr;  ///< Null for an item of a list.
    std::size_t index_ = 0;
};

}  // namespace backlot
