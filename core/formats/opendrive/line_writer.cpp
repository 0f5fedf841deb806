#include "core/formats/opendrive/line_writer.h"

#include "core/formats/opendrive/curves.h"

namespace backlot::xodr {
namespace {

/// The cubic from one section to the next, in the axes of the first, for a parameter from 0 to 1.
struct Span {
    Span(const Section& from, const Section& to) {
        const auto local = [&](Vec2 vector) {
            return Vec2(glm::dot(vector, from.along), cross(from.along, vector));
        };
        const Vec2 end = local(Vec2(to.at - from.at));
        // These handles make it all but an arc where the ends allow one.
        const double handle = glm::length(end) / square(std::cos(angleBetween(from.along, to.along) / 4));
        const Vec2 last = local(to.along) * handle;
        u = {0, handle, 3 * end.x - 2 * handle - last.x, handle + last.x - 2 * end.x};
        v = {0, 0, 3 * end.y - last.y, last.y - 2 * end.y};
    }

    bool isStraight() const { return std::abs(v[2]) + std::abs(v[3]) < 1e-4; }
    double length() const {
        return integrate([&](double p) { return std::hypot(slopeOf(u, p), slopeOf(v, p)); }, 1, 2);
    }

    Cubic u{};
    Cubic v{};
};

}  // namespace

LineWriter::LineWriter(std::vector<Section> sections) : sections_(std::move(sections)) {
    constexpr double kLeastLength = 0.01;  // m
    sections_.front().distance = 0;
    for (std::size_t i = 1; i < sections_.size(); ++i) {
        sections_[i].distance =
            sections_[i - 1].distance + std::max(Span(sections_[i - 1], sections_[i]).length(), kLeastLength);
    }
}

template <class Value>
void LineWriter::writeProfile(xml::Tag parent, const char* name, const char* start,
                              const Value& value) const {
    double slopeBefore = kInfinity;
    for (std::size_t i = 0; i + 1 < sections_.size(); ++i) {
        const Section& from = sections_[i];
        const Section& to = sections_[i + 1];
        if (const double slope = (value(to) - value(from)) / (to.distance - from.distance);
            std::abs(slope - slopeBefore) > 1e-7) {
            parent.add(name, {{start, from.distance}, {"a", value(from)}, {"b", slope}, {"c", 0}, {"d", 0}});
            slopeBefore = slope;
        }
    }
}

void LineWriter::writeShape(xml::Tag road) const {
    const xml::Tag plan = road.add("planView");
    for (std::size_t i = 0; i + 1 < sections_.size(); ++i) {
        const Section& from = sections_[i];
        const xml::Tag geometry =
            plan.add("geometry", {{"s", from.distance},
                                  {"x", from.at.x},
                                  {"y", from.at.y},
                                  {"hdg", std::atan2(from.along.y, from.along.x)},
                                  {"length", sections_[i + 1].distance - from.distance}});
        if (const Span span(from, sections_[i + 1]); span.isStraight()) {
            geometry.add("line");
        } else {
            geometry.add("paramPoly3", {{"aU", 0},
                                        {"bU", span.u[1]},
                                        {"cU", span.u[2]},
                                        {"dU", span.u[3]},
                                        {"aV", 0},
                                        {"bV", 0},
                                        {"cV", span.v[2]},
                                        {"dV", span.v[3]},
                                        {"pRange", "normalized"}});
        }
    }
    writeProfile(road.add("elevationProfile"), "elevation", "s",
                 [](const Section& section) { return section.at.z; });
}

void LineWriter::writeWidths(xml::Tag parent, const char* name, const char* start, double factor) const {
    writeProfile(parent, name, start, [&](const Section& section) { return factor * section.laneWidth; });
}

}  // namespace backlot::xodr
