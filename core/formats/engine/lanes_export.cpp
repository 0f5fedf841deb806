#include "core/formats/engine/writers.h"
#include "core/formats/roads/via_points.h"
#include "core/map/level/level_navmesh.h"

namespace backlot {
namespace {

class LanesWriter {
public:
    explicit LanesWriter(const ExportJob& job)
        : job_(job), map_(job.assets.map), engine_(job.options.engine) {}

    std::string write() const {
        Json::Array lanes;
        Json::Array turns;
        for (LaneIndex index = 0; index < std::ssize(map_.lanes); ++index) {
            map_.lanes[index].isTurn() ? turns.push_back(turnJson(index)) : lanes.push_back(laneJson(index));
        }
        Json::Array junctions;
        Json::Array signals;
        for (const Junction& junction : map_.junctions) {
            junctions.emplace_back(Json::Object{{"id", junction.name},
                                                {"kind", keyOf(junction.kind)},
                                                {"control", keyOf(junction.control)},
                                                {"at", engine_.point(junction.at)}});
            if (!junction.phases.empty()) {
                signals.push_back(signalJson(junction));
            }
        }
        Json::Object file = engine_.head("backlot-lanes", map_.authored.credit);
        file.emplace_back("drive_on", keyOf(map_.authored.driveOn));
        file.emplace_back("lanes", std::move(lanes));
        file.emplace_back("turns", std::move(turns));
        file.emplace_back("junctions", std::move(junctions));
        file.emplace_back("signals", std::move(signals));
        file.emplace_back("spawns", spawns());
        return jsonDocument(file);
    }

private:
    Json::Object pathOf(LaneIndex index) const {
        const Lane& lane = map_.lanes[index];
        std::vector<Vec3> line;
        std::ranges::for_each(
            lane.points, [&](const LanePoint& point) { line.push_back(lane.origin + Vec3(point.offset)); });
        Json::Array points{engine_.point(line.front())};
        for (const Place& place : roads::viaPointsOf(line, roads::kSurveyTolerance)) {
            points.push_back(engine_.point({place.at, place.z.value_or(0)}));
        }
        points.push_back(engine_.point(line.back()));
        Json::Array sizes;
        for (const SizeClass size : kSizes) {
            sizes.insert(sizes.end(), lane.fits.has(size) ? 1 : 0, keyOf(size));
        }
        return {{"id", index},
                {"length", engine_.length(lane.length)},
                {"width", engine_.length(lane.width)},
                {"speed", engine_.length(lane.speedLimit)},
                {"fits", std::move(sizes)},
                {"points", std::move(points)}};
    }

    /// Its points come last, where they hide nothing from a reader.
    Json pathWith(LaneIndex index, const Json::Object& more) const {
        Json::Object members = pathOf(index);
        members.insert(members.begin() + 1, more.begin(), more.end());
        return members;
    }

    Json laneJson(LaneIndex index) const {
        const Lane& lane = map_.lanes[index];
        Json::Array turns;
        for (LaneIndex turn = lane.firstNext; turn < lane.firstNext + lane.nextCount; ++turn) {
            turns.emplace_back(turn);
        }
        return pathWith(index, {{"road", map_.authored.roads[lane.road].id},
                                {"backward", lane.backward},
                                {"from_kerb", int{lane.fromKerb}},
                                {"outer", lane.fromKerb > 0 ? Json(index - 1) : Json()},
                                {"inner", lane.fromKerb + 1 < lane.abreast ? Json(index + 1) : Json()},
                                {"entry", lane.isEntry},
                                {"exit", lane.isExit},
                                {"turns", std::move(turns)}});
    }

    Json turnJson(LaneIndex index) const {
        const Lane& turn = map_.lanes[index];
        return pathWith(index, {{"junction", map_.junctions[turn.junction].name},
                                {"from", turn.from},
                                {"to", turn.firstNext},
                                {"direction", keyOf(turn.direction)},
                                {"right_of_way", int{turn.rightOfWay}}});
    }

    Json signalJson(const Junction& junction) const {
        const auto seconds = [](Frame frames) { return toTenthOfMillimetre(secondsOf(frames)); };
        Json::Array phases;
        for (const Phase& phase : junction.phases) {
            Json::Array turns;
            for (LaneIndex turn = junction.firstTurn; turn < junction.firstTurn + junction.turnCount;
                 ++turn) {
                turns.insert(turns.end(), phase.greenGroups >> map_.lanes[turn].signalGroup & 1U, turn);
            }
            phases.emplace_back(Json::Object{{"green", seconds(phase.green)},
                                             {"amber", seconds(phase.amber)},
                                             {"all_red", seconds(phase.allRed)},
                                             {"turns", std::move(turns)}});
        }
        return Json::Object{{"junction", junction.name},
                            {"offset", seconds(junction.cycleOffset)},
                            {"phases", std::move(phases)}};
    }

    Json placeJson(const Place& place) const {
        constexpr double kRadius = 0.3;  // m
        constexpr double kReach = 2;
        const auto floor = [&] {
            return job_.assets.level->nearest(place, kRadius, kReach, job_.workers).value_or(Vec3(0)).z;
        };
        return engine_.point({place.at, place.z ? *place.z : floor()});
    }

    Json outlineJson(const Outline& outline) const {
        Json::Array corners;
        std::ranges::for_each(outline, [&](Vec2 corner) { corners.push_back(placeJson({corner})); });
        return corners;
    }

    Json::Array spawns() const {
        const Setup& setup = job_.assets.setup;
        const auto facing = [&](double heading) { return engine_.direction({directionOf(heading), 0}); };
        Json::Array all;
        for (const VehicleSetup& vehicle : setup.vehicles) {
            all.emplace_back(Json::Object{
                {"kind", "vehicle"},
                {"id", vehicle.id},
                {"type", vehicle.type},
                {"at", placeJson(vehicle.at)},
                {"forward", facing(vehicle.heading)},
                {"speed", engine_.length(vehicle.speed)},
                {"driver", vehicle.driver},
                {"passengers", Json::Array(vehicle.passengers.begin(), vehicle.passengers.end())}});
        }
        for (const PedSetup& ped : setup.peds) {
            all.emplace_back(Json::Object{{"kind", "ped"},
                                          {"id", ped.id},
                                          {"at", ped.at ? placeJson(*ped.at) : Json()},
                                          {"forward", facing(ped.heading)}});
        }
        for (const CrowdSetup& crowd : setup.crowds) {
            const UnitType unit = setup.unitOf(crowd);
            all.emplace_back(Json::Object{{"kind", "crowd"},
                                          {"id", crowd.id},
                                          {"type", unit.id},
                                          {"count", crowd.count},
                                          {"team", crowd.team},
                                          {"radius", engine_.length(unit.radius)},
                                          {"speed", engine_.length(unit.speed)},
                                          {"area", outlineJson(crowd.area)}});
        }
        for (const TrafficArea& area : map_.authored.trafficAreas) {
            all.emplace_back(Json::Object{{"kind", "traffic"},
                                          {"id", area.id},
                                          {"count", area.count},
                                          {"area", outlineJson(area.outline)}});
        }
        if (setup.trafficCount > 0) {
            all.emplace_back(Json::Object{{"kind", "traffic"},
                                          {"id", "traffic"},
                                          {"count", setup.trafficCount},
                                          {"area", Json::Array()}});
        }
        return all;
    }

    const ExportJob& job_;
    const Map& map_;
    EngineJson engine_;
};

}  // namespace

Result<std::string> writeLanesJson(const ExportJob& job) {
    return LanesWriter(job).write();
}

}  // namespace backlot
