#pragma once

#include "core/map/level/region.h"

#include <memory>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

namespace backlot {

/// A GEOS context, which serves one thread, and conversions to and from its geometry.
class Geos {
public:
    struct Destroy {
        GEOSContextHandle_t context;
        void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
    };
    /// Null where GEOS failed.
    using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

    /// Calls a GEOS function that makes geometry from other geometry.
    template <class Function, class... Arguments>
    Geometry make(Function function, const Geometry& from, Arguments... arguments) const {
        return own(from ? function(context(), from.get(), arguments...) : nullptr);
    }

    /// One multi-polygon, without the outlines that have too few corners or are not finite.
    Geometry write(std::span<const Shape> shapes) const;
    /// All the polygons in it.
    Region read(const Geometry& geometry) const;

    /// The same figure with no crossing edges; where parts overlap, they are joined.
    Geometry repaired(Geometry geometry) const;

private:
    GEOSContextHandle_t context() const { return context_.get(); }
    Geometry own(GEOSGeometry* geometry) const { return {geometry, {context()}}; }
    GEOSGeometry* writeRing(const Outline& outline) const;
    Outline readRing(const GEOSGeometry* ring, bool anticlockwise) const;
    void readInto(const GEOSGeometry* geometry, Region& region) const;

    std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> context_{GEOS_init_r(),
                                                                                  GEOS_finish_r};
};

}  // namespace backlot
