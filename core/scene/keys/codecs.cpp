#include "core/scene/keys/codecs.h"

#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

namespace backlot::codec {
namespace {

void warnOfHeight(const Cursor& at, const Place& corner) {
    if (corner.z.value_or(0) != 0) {
        at.warn("this corner's height is not used, and a save drops it");
    }
}

struct FlatPoint {
    static Vec2 read(const Cursor& at) {
        const Place place = MapPoint::read(at);
        warnOfHeight(at, place);
        return place.at;
    }
    static Json write(Vec2 point) { return Point::write({point, {}}); }
};

Outline cornersOf(const Bounds& box) {
    return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

}  // namespace

void failUnknownId(const Cursor& at, Reading::Kind kind, std::string_view nouns) {
    std::vector<std::string> ids;
    for (const auto& [id, named] : at.reading().namesOf(kind)) {
        if (id != at.text()) {
            ids.push_back(id);
        }
    }
    at.fail(fmt::format("no {} has the id {}{}", nouns, inQuotes(at.text()), didYouMean(at.text(), ids)));
}

std::string IdOf::read(const Cursor& at) const {
    const Reading::Named* named = at.reading().find(kind, at.text());
    if (!named || named->kind != kind) {
        failUnknownId(at, kind, nounOf(kind));
    }
    return at.text();
}

std::uint64_t Seed::read(const Cursor& at) {
    if (const auto* large = at.json().as<std::uint64_t>()) {
        return *large;
    }
    if (const auto* small = at.json().as<std::int64_t>(); small && *small >= 0) {
        return *small;
    }
    constexpr double kLargestExact = 0x1p53;
    const auto* real = at.json().as<double>();
    if (!real || *real < 0 || *real > kLargestExact || *real != std::floor(*real)) {
        at.failExpecting("a whole number from 0 to 2^64 - 1");
    }
    return static_cast<std::uint64_t>(*real);
}

Frame Time::read(const Cursor& at) {
    return frameAt(at.number(0, kMaxSeconds));
}

Json Time::write(Frame frame) {
    return std::round(secondsOf(frame) * 100) / 100;  // Hundredths tell every frame apart.
}

Json Time::schema() {
    return rangeSchema("number", 0, kMaxSeconds);
}

std::size_t chooseWord(const Cursor& at, std::span<const std::string> words) {
    const auto found = std::ranges::find(words, lowerCase(at.text()));
    if (found == words.end()) {
        at.fail(fmt::format("{} is not one of {}{}", inQuotes(at.text()), listOfChoices(words),
                            didYouMean(at.text(), words)));
    }
    return found - words.begin();
}

Place Point::read(const Cursor& at) {
    const auto* numbers = at.json().as<Json::Array>();
    if (!numbers || numbers->size() < 2 || numbers->size() > 3) {
        at.failExpecting("a point, [x, y] or [x, y, z]");
    }
    Place place;
    place.at.x = at.item(0).number(-kMaxCoordinate, kMaxCoordinate);
    place.at.y = at.item(1).number(-kMaxCoordinate, kMaxCoordinate);
    if (numbers->size() == 3) {
        place.z = at.item(2).number(-kMaxHeight, kMaxHeight);
    }
    return place;
}

Json Point::write(const Place& place) {
    Json::Array numbers{place.at.x, place.at.y};
    if (place.z) {
        numbers.emplace_back(*place.z);
    }
    return numbers;
}

Place MapPoint::read(const Cursor& at) {
    const Place place = Point::read(at);
    Bounds& extent = at.reading().extent;
    extent.add(place.at);
    if (const double across = std::max(extent.size().x, extent.size().y); across > kMaxExtent) {
        at.fail(fmt::format("this point makes the scene {:.0f} km across; the limit is {} km",
                            std::ceil(across / 1000), kMaxExtent / 1000));
    }
    return place;
}

Vec3 Position::read(const Cursor& at) {
    const Place place = MapPoint::read(at);
    return {place.at, place.z.value_or(0)};
}

Json Position::write(const Vec3& position) {
    return Point::write({Vec2(position), position.z == 0 ? std::nullopt : std::optional(position.z)});
}

Bounds Rectangle::read(const Cursor& at) {
    if (at.itemCount() != 2 || !at.item(0).json().as<Json::Array>()) {
        at.failExpecting("two corners, [[x, y], [x, y]]");
    }
    const Bounds bounds = boundsOf(ListOf<FlatPoint>{}.read(at));
    if (bounds.size().x == 0 || bounds.size().y == 0) {
        at.fail("the two corners enclose no ground");
    }
    return bounds;
}

Json Rectangle::write(const Bounds& bounds) {
    return ListOf<FlatPoint>{}.write(Outline{bounds.min, bounds.max});
}

std::vector<Place> Area::readCorners(const Cursor& at) {
    if (at.itemCount() < 2 || !at.item(0).json().as<Json::Array>()) {
        at.failExpecting("two corners of a rectangle, or the corners of a polygon");
    }
    return ListOf<MapPoint>{}.read(at);
}

Outline Area::outlineOf(std::span<const Place> corners) {
    Outline outline(corners.size());
    std::ranges::transform(corners, outline.begin(), &Place::at);
    return outline.size() == 2 ? cornersOf(boundsOf(outline)) : outline;
}

Outline Area::read(const Cursor& at) {
    const std::vector<Place> corners = readCorners(at);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        warnOfHeight(at.item(i), corners[i]);
    }
    return outlineOf(corners);
}

Json Area::write(const Outline& outline) {
    const Bounds bounds = boundsOf(outline);
    return outline == cornersOf(bounds) ? Rectangle::write(bounds) : ListOf<FlatPoint>{}.write(outline);
}

std::vector<Vec2> Line::read(const Cursor& at) {
    if (at.itemCount() < 2) {
        at.failExpecting("two points or more");
    }
    return ListOf<FlatPoint>{}.read(at);
}

Json Line::write(const std::vector<Vec2>& line) {
    return ListOf<FlatPoint>{}.write(line);
}

}  // namespace backlot::codec
