#pragma once

#include "core/base/footprint.h"
#include "core/driving/route/route.h"

namespace backlot {

/// Metres along a track from its quarry's centre, and to the left of the line that the quarry keeps.
struct TrackSpot {
    double along = 0;
    double aside = 0;
};

/// The line along which a quarry has come and will go on. Places near it are measured on this, so that
/// "behind" and "beside" hold on a bend. Beyond its ends it runs straight on.
class Track {
public:
    /// Along its route, or else along the lane that it drives on, or else straight ahead.
    Track(const Map& map, const Footprint& body, const Route& route, double readingOfCentre);
    Track(Vec3 through, Vec2 direction);

    bool isOnRoad() const { return onRoad_; }
    TrackSpot locate(Vec2 point) const;
    Vec3 pointAt(TrackSpot spot) const;
    Vec2 directionAt(double along) const;
    /// The point of its lane's own line, and no further than the road goes.
    Vec3 lanePointAt(double along) const { return linePointAt(std::min(along, roadEnds_)); }

private:
    void layAlong(const Map& map, std::vector<LaneIndex> lanes, double along);
    Vec3 linePointAt(double along) const;

    std::vector<Vec3> points_;
    double spacing_ = 1;
    double start_ = 0;  ///< How far along the first point is.
    double aside_ = 0;  ///< Of the quarry from the points.
    double roadEnds_ = kInfinity;
    bool onRoad_ = false;
};

}  // namespace backlot
