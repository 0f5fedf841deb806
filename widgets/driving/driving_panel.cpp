#include "widgets/driving/driving_panel.h"

#include "core/driving/control/control_writer.h"
#include "core/driving/route/route_owner.h"
#include "core/tasks/task_runner.h"
#include "core/world/driving_report.h"
#include "core/world/inspect.h"
#include "core/world/mission_report.h"
#include "core/world/task_list.h"
#include "widgets/driving/task_diagram.h"
#include "widgets/report/report_view.h"
#include "widgets/theme/parts.h"

#include <QBoxLayout>
#include <QLabel>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

std::string speedText(double speed) {
    return formatNumber(speed, Unit::MetresPerSecond, 1);
}

ReportLine pedalLine(const char* label, float share, const std::string& more = {}) {
    return {.kind = Kind::Meter,
            .label = label,
            .values = {std::to_string(std::lround(100 * share)) + "%" + more},
            .share = share};
}

void addSpeedChain(Report& report, const Moment& moment, const Vehicle& vehicle, const TaskStack& stack) {
    const std::vector<SpeedLink> chain = speedChainOf(*moment.world, vehicle);
    const double scale =
        std::max(15.0, chain.size() > 1 ? 1.1 * chain[chain[0].layer == "order" ? 1 : 0].speed : 0);
    report.push_back({Kind::Heading, "Speed chain", {speedText(vehicle.speed) + " now"}});
    for (const SpeedLink& link : chain) {
        const bool limits = &link == &limitingLink(chain);
        report.push_back({.kind = Kind::Meter,
                          .label = toLabel(link.layer),
                          .values = {speedText(link.speed) + (limits ? ", the limiter" : "")},
                          .tone = limits ? Tone::Attention : Tone::Plain,
                          .share = std::min(link.speed / scale, 1.0)});
    }
    const auto* writer = findTask<ControlWriter>(allTasks(), stack);
    const Controls& controls = vehicle.controls;
    const bool cut = writer && writer->cut != ThrottleCut::None;
    report.push_back(
        pedalLine("Throttle", controls.throttle,
                  cut ? ", cut for " + keyOf(writer->cut) : (controls.reverse ? ", in reverse" : "")));
    report.push_back(pedalLine("Brake", controls.brake, controls.handbrake ? ", and the handbrake" : ""));
    report.push_back(
        pedalLine("Steering", std::abs(controls.steer),
                  std::abs(controls.steer) < 0.005F ? "" : (controls.steer > 0 ? " left" : " right")));
    for (const SpeedLink& link : chain) {
        if (link.because.other && link.because.other != vehicle.id) {
            report.push_back(
                {.kind = Kind::Link,
                 .label = toLabel(link.layer) + ": " +
                          phraseOf(link.because, [&](EntityId id) { return moment.assets->nameOf(id); }),
                 .link = link.because.other});
        }
    }
}

/// Each task's options under its name: the one in force, and what is against each of the others.
void addChoices(Report& report, const Moment& moment, const Mission& mission) {
    const auto nameOf = [&](EntityId id) { return moment.assets->nameOf(id); };
    const std::span<const Option> options =
        std::span(mission.resolve.options).first(mission.resolve.optionCount);
    for (const Option& option : options) {
        if (&option == options.data() || (&option - 1)->task != option.task) {
            report.push_back({Kind::Heading, toLabel(taskKey(option.task)) + " chooses", {""}});
        }
        report.push_back({Kind::Gate,
                          toLabel(stateKey(option.task, option.state)),
                          {phraseOf(option.because, nameOf)},
                          option.chosen ? Tone::Good : Tone::Plain});
    }
    if (mission.quarry) {
        report.push_back(
            {.kind = Kind::Link, .label = "Target: " + nameOf(mission.quarry), .link = mission.quarry});
    }
}

void addRoute(Report& report, const Moment& moment, const Vehicle& vehicle, const TaskStack& stack) {
    const Map& map = moment.assets->map;
    const Route& route = moment.world->driving.routes[moment.world->slotOf(vehicle)];
    report.push_back({Kind::Heading,
                      "Route",
                      {route.onRoad() ? "Indicator " + keyOf(vehicle.indicator) : "Off the lanes"}});
    if (route.onRoad()) {
        report.push_back({Kind::Field, "On", {describeLane(map, route.lanes[0])}});
        report.push_back(
            {Kind::Field, "Next", {describeLane(map, route.count > 1 ? route.lanes[1] : route.wanted)}});
        report.push_back({Kind::Field,
                          "Sidestep",
                          {toLabel(keyOf(route.sidestep))},
                          route.isOutOfLane() ? Tone::Attention : Tone::Dim});
    }
    if (const auto* owner = findTask<RouteOwner>(allTasks(), stack); owner && owner->hindrance) {
        report.push_back({Kind::Sentence,
                          sentenceOf(*moment.assets, {.who = vehicle.id, .because = owner->hindrance}) + '.',
                          {},
                          Tone::Attention});
    }
}

}  // namespace

DrivingPanel::DrivingPanel(Session& session)
    : session_(session), name_(makeLabel("title")), diagram_(new TaskDiagram),
      report_(new ReportView("drivingReport", "Speed chain and route")) {
    name_->setMinimumHeight(26);
    name_->setContentsMargins(10, 6, 10, 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addWidget(name_);
    column->addWidget(diagram_);
    column->addWidget(report_, 1);

    report_->linkClicked.listen([this](EntityId entity) { session_.select(entity); });
    session_.shown.listen([this] { refresh(); });
    session_.selectionChanged.listen([this] { refresh(); });
    refresh();
}

void DrivingPanel::setInFront(bool inFront) {
    inFront_ = inFront;
    refresh();
}

void DrivingPanel::refresh() {
    if (!session_.isOpen() || !inFront_) {
        diagram_->display({}, 0);
        return;
    }
    const Moment& moment = session_.moment();
    const Vehicle* vehicle = session_.selectedVehicle();
    name_->setText(vehicle ? qt(moment.assets->nameOf(vehicle->id)) : "No vehicle");
    std::vector<TaskStack> stacks;
    for (std::int32_t index = vehicle ? vehicle->tasks : -1; index >= 0; index = stacks.back().below) {
        stacks.push_back(moment.world->tasks.stacks[index]);
    }
    Report report{
        vehicle ? ReportLine{Kind::News, statusOf(*moment.assets, *moment.world, vehicle->id)}
                : ReportLine{Kind::Sentence,
                             "Select a vehicle to see its tasks, their states, and what sets its speed.",
                             {},
                             Tone::Dim}};
    if (const Mission* mission = vehicle ? runningMission(*moment.world, *vehicle) : nullptr) {
        addChoices(report, moment, *mission);
    }
    if (!stacks.empty()) {
        addSpeedChain(report, moment, *vehicle, stacks[0]);
        addRoute(report, moment, *vehicle, stacks[0]);
    }
    diagram_->display(std::move(stacks), moment.frame());
    report_->setReport(std::move(report));
}

}  // namespace backlot::ui
