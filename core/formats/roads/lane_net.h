#pragma once

#include "core/base/error.h"
#include "core/formats/omissions.h"
#include "core/formats/roads/lines.h"
#include "core/formats/roads/network.h"

// Roads as formats that know lanes describe them: each ends where its lanes do, and each way on is listed.

namespace backlot::roads {

struct Carriageway {
    Road road;  ///< Without nodes or shape. Its id need not be unique.
    Line line;  ///< Of two points or more, placed among the lanes as a road's line is.
    std::array<std::size_t, 2> meetings{};

    int lanesTowards(bool last) const { return last ? road.forward : road.backward; }
};

/// One lane at an end of a carriageway, which `End::link` indexes.
struct LaneEnd {
    End end;
    int fromKerb = 0;
};

struct Passage {
    LaneEnd from;
    LaneEnd to;
    Line via;  ///< Between the two; empty for a simple curve.
};

struct Green {
    std::vector<End> ends;
    double seconds = SignalPhase().green;
    std::optional<double> allRed;
};

/// Where carriageways end.
struct Meeting {
    std::string id;
    Control control = Control::Auto;
    bool edge = false;
    std::vector<Green> greens;
    std::optional<double> offset;
    std::vector<End> priority;
    std::optional<Vec3> at;  ///< By default amid the ends.
};

struct LaneNet {
    DrivingSide driveOn = DrivingSide::Right;
    std::vector<Carriageway> carriageways;
    std::vector<Meeting> meetings;
    std::vector<Passage> passages;

    std::size_t meetingAt(End end) const { return carriageways[end.link].meetings[end.last ? 1 : 0]; }
    Vec3 pointAt(End end) const {
        return end.last ? carriageways[end.link].line.back() : carriageways[end.link].line.front();
    }
    /// For each meeting.
    std::vector<std::vector<End>> ends() const;
};

/// m: ends that lie this near their meeting are drawn to it, and others keep their places.
inline constexpr double kSameEnd = 0.5;

inline constexpr std::string_view kLevelledSpeeds =
    "roads whose lanes differ in speed limit, given the highest";

/// For a file that names no class.
RoadClass classForSpeed(double speed);

/// Turns that have no passage are banned. A map that is far from the origin or off the ground is moved there.
Result<AuthoredMap> mapOf(LaneNet net, double tolerance, Omissions& omissions);

}  // namespace backlot::roads
