#include "core/map/level/geos.h"

namespace backlot {

GEOSGeometry* Geos::writeRing(const Outline& outline) const {
    if (outline.size() < 3 || !std::isfinite(signedArea(outline))) {
        return nullptr;
    }
    Outline closed = outline;
    closed.push_back(outline.front());
    GEOSCoordSequence* corners =
        GEOSCoordSeq_copyFromBuffer_r(context(), &closed.front().x, closed.size(), 0, 0);
    return GEOSGeom_createLinearRing_r(context(), corners);
}

Geos::Geometry Geos::write(std::span<const Shape> shapes) const {
    std::vector<GEOSGeometry*> polygons;
    for (const Shape& shape : shapes) {
        GEOSGeometry* shell = writeRing(shape.outline);
        if (shell == nullptr) {
            continue;
        }
        std::vector<GEOSGeometry*> holes;
        for (const Outline& outline : shape.holes) {
            if (GEOSGeometry* hole = writeRing(outline)) {
                holes.push_back(hole);
            }
        }
        polygons.push_back(GEOSGeom_createPolygon_r(context(), shell, holes.data(), holes.size()));
    }
    return own(GEOSGeom_createCollection_r(context(), GEOS_MULTIPOLYGON, polygons.data(), polygons.size()));
}

Outline Geos::readRing(const GEOSGeometry* ring, bool anticlockwise) const {
    const GEOSCoordSequence* corners = GEOSGeom_getCoordSeq_r(context(), ring);
    unsigned int count = 0;
    GEOSCoordSeq_getSize_r(context(), corners, &count);
    Outline outline(count);
    if (count > 0) {
        GEOSCoordSeq_copyToBuffer_r(context(), corners, &outline.front().x, 0, 0);
        outline.erase(std::unique(outline.begin(), outline.end()) - 1, outline.end());
    }
    if ((signedArea(outline) > 0) != anticlockwise) {
        std::ranges::reverse(outline);
    }
    return outline;
}

void Geos::readInto(const GEOSGeometry* geometry, Region& region) const {
    const int type = GEOSGeomTypeId_r(context(), geometry);
    if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(context(), geometry); ++i) {
            readInto(GEOSGetGeometryN_r(context(), geometry, i), region);
        }
    } else if (type == GEOS_POLYGON) {
        Shape shape{readRing(GEOSGetExteriorRing_r(context(), geometry), true)};
        for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), geometry); ++i) {
            shape.holes.push_back(readRing(GEOSGetInteriorRingN_r(context(), geometry, i), false));
        }
        if (shape.outline.size() >= 3) {
            region.push_back(std::move(shape));
        }
    }
}

Region Geos::read(const Geometry& geometry) const {
    Region region;
    if (geometry) {
        readInto(geometry.get(), region);
    }
    return region;
}

Geos::Geometry Geos::repaired(Geometry geometry) const {
    if (!geometry || GEOSisValid_r(context(), geometry.get()) == 1) {
        return geometry;
    }
    GEOSMakeValidParams* how = GEOSMakeValidParams_create_r(context());
    GEOSMakeValidParams_setMethod_r(context(), how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(context(), how, 0);
    Geometry valid = make(GEOSMakeValidWithParams_r, geometry, how);
    GEOSMakeValidParams_destroy_r(context(), how);
    return valid;
}

}  // namespace backlot
