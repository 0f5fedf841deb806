#include "core/formats/sumo/sumo_import.h"

#include "core/formats/osm/osm_import.h"
#include "core/formats/roads/tidy.h"
#include "core/formats/roads/via_points.h"
#include "core/formats/sumo/stages.h"

namespace backlot {

Result<ImportedMap> importSumo(const std::filesystem::path& file, const ImportOptions& /*options*/,
                               Progress& progress) {
    Omissions omissions;
    sumo::Net net;
    progress.report("Reading the network", 0);
    return xml::readFile(file, "net", [&](xml::Element top) { net = sumo::readNet(top, omissions); })
        .and_then([&] {
            progress.report("Laying out roads", 0);
            roads::LaneNet lanes{net.driveOn};
            const std::vector<roads::End> arrivals = sumo::addCarriageways(net, lanes, omissions);
            sumo::addConnections(net, arrivals, lanes, omissions);
            sumo::addControls(net, arrivals, lanes, omissions);
            return roads::mapOf(std::move(lanes), roads::kSurveyTolerance, omissions);
        })
        .and_then([&](AuthoredMap&& map) -> Result<ImportedMap> {
            if (progress.cancelled()) {
                return failure({}, kCancelled);
            }
            progress.report("Laying out roads", 0.3);
            roads::tidyRoads(map, omissions);
            roads::dropPartialPrograms(map, omissions);
            map.credit = net.fromOpenStreetMap ? kOsmCredit : "";
            return ImportedMap{std::move(map), omissions.warnings(file.string())};
        });
}

}  // namespace backlot
