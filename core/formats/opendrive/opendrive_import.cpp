#include "core/formats/opendrive/links.h"
#include "core/formats/opendrive/mending.h"
#include "core/formats/opendrive/opendrive.h"
#include "core/formats/roads/tidy.h"
#include "core/formats/roads/via_points.h"

namespace backlot {
namespace xodr {
namespace {

/// That of most of the road.
DrivingSide commonRule(const Source& source, Omissions& omissions) {
    double leftLead = 0;  // m
    for (const SourceRoad& road : source.roads) {
        leftLead += road.rule == DrivingSide::Left ? road.length : -road.length;
    }
    const DrivingSide rule = leftLead > 0 ? DrivingSide::Left : DrivingSide::Right;
    for (const SourceRoad& road : source.roads) {
        if (road.rule != rule && !road.connects) {
            omissions.add("roads whose traffic keeps to the other side, given the rule of the rest", "road",
                          road.id);
        }
    }
    return rule;
}

/// netconvert states no rule, and draws each direction of a left-hand map as a right-hand road of its own.
/// Only a road with both directions shows which rule a file means.
void keepDirectionsOfOneWayRoads(Source& source) {
    const auto isOneSided = [](const LaneSection& section) {
        return std::ranges::none_of(section.sides[0], &SourceLane::drivable);
    };
    if (std::ranges::all_of(source.roads, [&](const SourceRoad& road) {
            return !road.statesRule && std::ranges::all_of(road.sections, isOneSided);
        })) {
        std::ranges::for_each(source.roads, [](SourceRoad& road) { road.rule = DrivingSide::Right; });
    }
}

}  // namespace
}  // namespace xodr

Result<ImportedMap> importOpenDrive(const std::filesystem::path& file, const ImportOptions& options,
                                    Progress& progress) {
    Omissions omissions;
    xodr::Source source;
    progress.report("Reading the roads", 0);
    const auto read = [&](xml::Element top) {
        source = xodr::readSource(top, options.driveOn.value_or(DrivingSide::Right), omissions);
    };
    return xml::readFile(file, "OpenDRIVE", read)
        .and_then([&]() -> Result<AuthoredMap> {
            if (progress.cancelled()) {
                return failure({}, kCancelled);
            }
            progress.report("Laying out roads", 0);
            roads::LaneNet net{xodr::commonRule(source, omissions)};
            xodr::keepDirectionsOfOneWayRoads(source);
            const xodr::Pieces pieces(source, net, omissions);
            xodr::addControls(source, pieces, xodr::linkPieces(source, pieces, net, omissions), net,
                              omissions);
            progress.report("Laying out roads", 0.5);
            pieces.draw();
            xodr::mendForDriving(net, omissions);
            return roads::mapOf(std::move(net), roads::kSurveyTolerance, omissions);
        })
        .map([&](AuthoredMap&& map) {
            roads::dropPartialPrograms(map, omissions);
            map.credit = source.credit;
            return ImportedMap{std::move(map), omissions.warnings(file.string())};
        });
}

}  // namespace backlot
