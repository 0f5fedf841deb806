#pragma once

#include "core/formats/xml/writing.h"
#include "core/map/road_shape.h"

namespace backlot::xodr {

/// A reference line through sections, in their directions.
class LineWriter {
public:
    /// At least two.
    explicit LineWriter(std::vector<Section> sections);

    double length() const { return sections_.back().distance; }

    /// Adds the plan view and the elevation.
    void writeShape(xml::Tag road) const;

    /// Adds records of the lane width times a factor. `start` names the attribute for where each starts.
    void writeWidths(xml::Tag parent, const char* name, const char* start, double factor) const;

private:
    template <class Value>
    void writeProfile(xml::Tag parent, const char* name, const char* start, const Value& value) const;

    std::vector<Section> sections_;  ///< Their distances are along the curves that are written.
};

}  // namespace backlot::xodr
