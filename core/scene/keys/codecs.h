#pragma once

#include "core/base/frame.h"
#include "core/base/named_enum.h"
#include "core/base/polygon.h"
#include "core/crowd/crowd_setup.h"
#include "core/scene/keys/key.h"

// A codec is one shape of value, with its range: `read` takes it from a cursor, and `write` gives it back.
// `schema` says the same in JSON Schema.

namespace backlot::codec {

struct Truth {
    static bool read(const Cursor& at) { return at.truth(); }
    static Json write(bool truth) { return truth; }
    static Json schema() { return typeSchema("boolean"); }
};

struct Text {
    static std::string read(const Cursor& at) { return at.text(); }
    static Json write(const std::string& text) { return text; }
    static Json schema() { return typeSchema("string"); }
};

/// The id of something that has been read already.
struct IdOf : Text {
    explicit IdOf(Reading::Kind wanted) : kind(wanted) {}
    std::string read(const Cursor& at) const;

    Reading::Kind kind;
};

struct Number {
    double least = 0;
    double most = 0;

    double read(const Cursor& at) const { return at.number(least, most); }
    static Json write(double number) { return number; }
    Json schema() const { return rangeSchema("number", least, most); }
};

/// A number that the world keeps as a float.
struct Single {
    double least = 0;
    double most = 1e6;

    float read(const Cursor& at) const { return static_cast<float>(at.number(least, most)); }
    Json schema() const { return rangeSchema("number", least, most); }
    static Json write(float number) { return std::round(number * 1000.0) / 1000; }
};

struct Whole {
    int least = 0;
    int most = 0;

    int read(const Cursor& at) const { return static_cast<int>(at.whole(least, most)); }
    static Json write(int number) { return number; }
    Json schema() const { return rangeSchema("integer", least, most); }
};

struct Seed {
    static std::uint64_t read(const Cursor& at);
    static Json write(std::uint64_t seed) { return seed; }
    static Json schema() { return rangeSchema("integer", 0, std::numeric_limits<std::uint64_t>::max()); }
};

/// Seconds in the file, and the nearest frame in the setup.
struct Time {
    static Frame read(const Cursor& at);
    static Json write(Frame frame);
    static Json schema();
};

/// The index of the cursor's text among the words, in any letter case.
std::size_t chooseWord(const Cursor& at, std::span<const std::string> words);

template <class Enum>
struct Word {
    static Enum read(const Cursor& at) { return static_cast<Enum>(chooseWord(at, keysOf<Enum>())); }
    static Json write(Enum value) { return keyOf(value); }
    static Json schema() { return wordSchema(keysOf<Enum>()); }
};

/// [x, y] or [x, y, z], anywhere: a target may lie far off the map.
struct Point {
    static Place read(const Cursor& at);
    static Json write(const Place& place);
    static Json schema() { return pointSchema(); }
};

/// A point where something stands, which counts towards the scene's extent.
struct MapPoint : Point {
    static Place read(const Cursor& at);
};

/// A map point whose height is 0 unless it is given.
struct Position {
    static Vec3 read(const Cursor& at);
    static Json write(const Vec3& position);
    static Json schema() { return pointSchema(); }
};

/// Two opposite corners.
struct Rectangle {
    static Bounds read(const Cursor& at);
    static Json write(const Bounds& bounds);
    static Json schema() { return listSchema(pointSchema(), 2, 2); }
};

/// Three corners or more, or a rectangle.
struct Area {
    static Outline read(const Cursor& at);
    /// For an area whose heights count.
    static std::vector<Place> readCorners(const Cursor& at);
    static Outline outlineOf(std::span<const Place> corners);
    static Json write(const Outline& outline);
    static Json schema() { return listSchema(pointSchema(), 2); }
};

/// Two points or more.
struct Line {
    static std::vector<Vec2> read(const Cursor& at);
    static Json write(const std::vector<Vec2>& line);
    static Json schema() { return listSchema(pointSchema(), 2); }
};

/// A point or an id. The id is checked once all that it may name has been read.
struct PointOrId {
    static Target read(const Cursor& at) {
        if (at.json().as<std::string>()) {
            return at.text();
        }
        if (!at.json().as<Json::Array>()) {
            at.failExpecting("a point or an id");
        }
        return Point::read(at);
    }
    static Json write(const Target& target) {
        const auto* place = std::get_if<Place>(&target);
        return place ? Point::write(*place) : std::get<std::string>(target);
    }
    static Json schema() { return Json::Object{{"anyOf", Json::Array{pointSchema(), Text::schema()}}}; }
};

template <class Item>
struct ListOf {
    Item item;

    auto read(const Cursor& at) const {
        std::vector<decltype(item.read(at))> values(at.itemCount());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = item.read(at.item(i));
        }
        return values;
    }
    template <class Value>
    Json write(const std::vector<Value>& values) const {
        Json::Array items;
        items.reserve(values.size());
        for (const Value& value : values) {
            items.push_back(item.write(value));
        }
        return items;
    }
    Json schema() const { return listSchema(schemaOf(item)); }
};

template <class Inner>
struct Optional {
    Inner inner;

    auto read(const Cursor& at) const { return inner.read(at); }
    template <class Value>
    Json write(const std::optional<Value>& value) const {
        return value ? inner.write(*value) : Json();
    }
    Json schema() const { return schemaOf(inner); }
};

/// `no node has the id "x"`, with the nearest id if there is one.
[[noreturn]] void failUnknownId(const Cursor& at, Reading::Kind kind, std::string_view nouns);

}  // namespace backlot::codec
