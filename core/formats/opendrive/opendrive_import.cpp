#include "core/formats/opendrive/links.h"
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

/// A dead end's node is the middle of its turning loop, which lies beyond the lanes.
void placeTurnarounds(roads::LaneNet& net) {
    constexpr double kLoopReach = 8;  // m
    const std::vector<std::vector<roads::End>> ends = net.ends();
    for (const roads::Passage& passage : net.passages) {
        if (const roads::End end = passage.from.end; ends[net.meetingAt(end)].size() == 1) {
            const roads::Line& line = net.carriageways[end.link].line;
            const Vec2 ahead = unitOr(Vec2(net.pointAt(end) - line[end.last ? line.size() - 2 : 1]));
            net.meetings[net.meetingAt(end)].at = net.pointAt(end) + Vec3(ahead * kLoopReach, 0);
        }
    }
    // It gets a loop that any car can drive.
    std::erase_if(net.passages, [&](const roads::Passage& passage) {
        return ends[net.meetingAt(passage.from.end)].size() == 1;
    });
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
            const xodr::Pieces pieces(source, net);
            xodr::addControls(source, pieces, xodr::linkPieces(source, pieces, net, omissions), net,
                              omissions);
            progress.report("Laying out roads", 0.5);
            pieces.draw();
            xodr::placeTurnarounds(net);
            return roads::mapOf(std::move(net), roads::kSurveyTolerance, omissions);
        })
        .map([&](AuthoredMap&& map) {
            roads::dropPartialPrograms(map, omissions);
            map.credit = source.credit;
            return ImportedMap{std::move(map), omissions.warnings(file.string())};
        });
}

}  // namespace backlot
