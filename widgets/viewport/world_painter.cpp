#include "widgets/viewport/world_painter.h"

#include "core/base/random.h"
#include "core/peds/occupants.h"
#include "core/world/inspect.h"
#include "widgets/viewport/ped_painter.h"
#include "widgets/viewport/signal_painter.h"
#include "widgets/viewport/unit_colours.h"
#include "widgets/viewport/unit_painter.h"

namespace backlot::ui {
namespace {

// A hidden unit is faint, and too small to overlap its neighbours, or a crowd would seem to stand on the
// roof.
constexpr std::uint32_t kHiddenAlpha = 0x70;
constexpr float kHiddenSize = 0.6F;

// Pixels per metre from which stop lines show their signal, and from which posts stand beside them.
constexpr float kStopLightScale = 0.55F;
constexpr float kPostScale = 3.5F;

void paintRoute(Canvas& canvas, const Projector& view, const std::vector<Vec3>& route) {
    ScreenPoint from;
    for (std::size_t i = 0; i < route.size(); ++i) {
        const ScreenPoint to = view.project(route[i] + Vec3(0, 0, 0.1));
        if (from.valid() && to.valid()) {
            const float width = std::clamp(0.45F * to.scale, 2.0F, 7.0F);
            const Colour colour = mixed(colours::kSelection, colours::kRoad, 30 + 110 * i / route.size());
            canvas.line(from, to, width, colour);
            canvas.disc(from, width / 2, colour);
        }
        from = to;
    }
}

EntityId carrierOf(const Ped* ped) {
    return ped->posture.vehicle;
}

}  // namespace

WorldPainter::WorldPainter(std::shared_ptr<const Assets> assets) : assets_(std::move(assets)) {
    for (const VehicleType& type : assets_->setup.vehicleTypes) {
        models_.push_back(modelOf(type));
    }
}

void WorldPainter::paint(Canvas& canvas, const Projector& view, const World& world, EntityId selected,
                         bool byTier, UnitColouring colouring) {
    colouring_ = colouring;
    standing_.clear();
    selected_ = selected;
    if (selected.kind() == EntityKind::Vehicle) {
        paintRoute(canvas, view, routeAhead(*assets_, world, selected));
    }
    paintSignals(canvas, view, world.frame);
    paintDistantUnits(canvas, view, world.crowd);
    for (std::uint32_t slot = 0; slot < world.vehicles.size(); ++slot) {
        const Vehicle& vehicle = world.vehicles[slot];
        const auto shows = [&](const auto& mover) {
            return view.onScreen(view.project(mover.position),
                                 assets_->setup.vehicleTypes[mover.type].length);
        };
        if (vehicle.id &&
            (shows(vehicle) || (vehicle.trailer >= 0 && shows(world.driving.trailers[vehicle.trailer])))) {
            standing_.push_back({view.project(vehicle.position).depth, Standing::Kind::Vehicle, slot});
        }
    }
    addPeds(view, world);
    paintStanding(canvas, view, world, byTier);
}

void WorldPainter::addPeds(const Projector& view, const World& world) {
    inside_.clear();
    for (std::uint32_t index = 0; index < world.people.peds.size(); ++index) {
        const Ped& ped = world.people.peds[index];
        const Cabin* cabin = world.people.cabinOf(ped.posture.vehicle);
        const Vehicle* vehicle = cabin ? &world.vehicles[cabin->slot] : nullptr;
        if (vehicle &&
            vehicle->footprint(assets_->setup.vehicleTypes[vehicle->type]).distanceTo(Vec2(ped.position)) <
                0) {
            inside_.push_back(&ped);
        } else if (const ScreenPoint foot = view.project(ped.position); view.onScreen(foot, kPedHeight)) {
            standing_.push_back({foot.depth, Standing::Kind::Ped, index});
        }
    }
    std::ranges::stable_sort(inside_, {}, carrierOf);
}

void WorldPainter::paintSignals(Canvas& canvas, const Projector& view, Frame frame) {
    const Map& map = assets_->map;
    for (std::uint32_t index = 0; index < map.junctions.size(); ++index) {
        const Junction& junction = map.junctions[index];
        if (junction.phases.empty()) {
            continue;
        }
        const ScreenPoint centre = view.project(junction.at);
        if (!view.onScreen(centre, 60) || centre.scale < kStopLightScale) {
            continue;
        }
        paintStopLights(canvas, view, map, junction, frame);
        for (std::uint32_t arm = 0; arm < junction.arms.size(); ++arm) {
            if (view.perspective && centre.scale > kPostScale && !junction.arms[arm].in.empty()) {
                const float depth = view.project(signalPostAt(map, junction.arms[arm])).depth;
                standing_.push_back({depth, Standing::Kind::SignalPost, index, arm});
            }
        }
    }
}

// Those that the level hides, as under a bridge, show through it faintly and beneath all the rest.
void WorldPainter::paintDistantUnits(Canvas& canvas, const Projector& view, const CrowdState& units) {
    dots_.clear();
    for (std::uint32_t row = 0; row < units.size(); ++row) {
        ScreenPoint centre = view.project(units.positionAt(row) + Vec3(0, 0, 0.8));
        if (!view.onScreen(centre, 4 * units.radiusAt(row))) {
            continue;
        }
        const float radius = units.radiusAt(row) * centre.scale;
        if (canvas.hides(centre)) {
            centre.depth = 0;
            paintUnitDot(canvas, centre, radius * kHiddenSize,
                         withAlpha(colourOfUnit(units, row, colouring_), kHiddenAlpha));
        } else if (radius < kFigureRadius) {
            const Colour colour = colourOfUnit(units, row, colouring_);
            // As dark as the pawns that they become.
            dots_.push_back({centre, radius, view.perspective ? shaded(colour, 0.82) : colour});
        } else {
            standing_.push_back({centre.depth, Standing::Kind::Unit, row});
        }
    }
    for (const Dot& dot : dots_) {
        paintUnitDot(canvas, dot.centre, dot.radius, dot.colour);
    }
}

template <class Mover>
VehicleLook WorldPainter::lookOf(const Mover& mover, const Vehicle& vehicle, const Body* body,
                                 bool byTier) const {
    const VehicleModel& model = models_[mover.type];
    const Placement ground = uprightAt(mover.position, mover.forward, mover.slope);
    const Colour paint = byTier ? colours::kTiers[static_cast<std::size_t>(vehicle.tier)]
                                : model.paints[Random(0, mover.id, 0, "paint").below(model.paints.size())];
    return {vehicle, assets_->setup.vehicleTypes[mover.type], model,
            ground,  body ? footingOf(*body) : ground,        paint};
}

void WorldPainter::paintWithTrailer(Canvas& canvas, const Projector& view, const World& world,
                                    const Vehicle& vehicle, bool byTier) const {
    const RealVehicle* real = world.realOf(vehicle);
    VehicleLook look = lookOf(vehicle, vehicle, real ? &real->body : nullptr, byTier);
    look.cabin = world.people.cabinOf(vehicle.id);
    look.inside = std::ranges::equal_range(inside_, vehicle.id, {}, carrierOf);
    look.seeThrough =
        (look.cabin && look.cabin->boarder) || std::ranges::any_of(look.inside, [&](const Ped* ped) {
            return ped->id == selected_ || !isMadeDriver(world.people, world.driving, *ped);
        });
    if (vehicle.trailer < 0) {
        paintVehicle(canvas, view, look, world.frame);
        return;
    }
    const Trailer& trailer = world.driving.trailers[vehicle.trailer];
    paintRig(canvas, view, look, lookOf(trailer, vehicle, real ? &real->trailer : nullptr, byTier),
             world.frame);
}

// A ped beside a vehicle is before it if it stands off a side that faces the eye.
void WorldPainter::sortPeds(const Projector& view, const World& world) {
    constexpr double kBeside = 2;  // m
    for (Standing& ped : standing_) {
        if (ped.kind != Standing::Kind::Ped ||
            view.project(world.people.peds[ped.index].position).scale < kPostScale) {
            continue;
        }
        const Vec2 at(world.people.peds[ped.index].position);
        for (const Standing& thing : standing_) {
            const Vehicle* vehicle =
                thing.kind == Standing::Kind::Vehicle ? &world.vehicles[thing.index] : nullptr;
            const Footprint body =
                vehicle ? vehicle->footprint(assets_->setup.vehicleTypes[vehicle->type]) : Footprint();
            if (!vehicle || body.distanceTo(at) > kBeside) {
                continue;
            }
            const Vec2 local = body.toLocal(at);
            const Vec2 eye = body.toLocal(Vec2(view.eye));
            const bool before =
                std::abs(local.y) > body.halfWidth ? local.y * eye.y > 0 : local.x * eye.x > 0;
            ped.sortDepth = before ? std::min(ped.sortDepth, std::nextafter(thing.sortDepth, 0.0F))
                                   : std::max(ped.sortDepth, std::nextafter(thing.sortDepth, 1.0F));
        }
    }
}

// A trailer is too long to be sorted by one depth: what stands beside it goes by the side that it is on.
void WorldPainter::sortStanding(const Projector& view, const World& world) {
    for (const Trailer& trailer : world.driving.trailers) {
        const VehicleType& type = assets_->setup.vehicleTypes[trailer.type];
        const float rigDepth = view.project(world.vehicles[trailer.tractor].position).depth;
        const Vec2 left = leftOf(Vec2(trailer.forward));
        const Vec2 towardsEye = glm::dot(left, Vec2(view.eye - trailer.position)) > 0 ? left : -left;
        for (Standing& thing : standing_) {
            if (thing.kind != Standing::Kind::Vehicle || world.vehicles[thing.index].trailer >= 0) {
                continue;
            }
            const Vec2 offset(world.vehicles[thing.index].position - trailer.position);
            const double aside = glm::dot(offset, towardsEye);
            if (glm::length(offset) < type.length && std::abs(aside) > type.width / 2) {
                thing.sortDepth = aside > 0 ? std::min(thing.depth, std::nextafter(rigDepth, 0.0F))
                                            : std::max(thing.depth, std::nextafter(rigDepth, 1.0F));
            }
        }
    }
    sortPeds(view, world);
    std::ranges::sort(standing_, std::greater(),
                      [](const Standing& thing) { return std::pair(thing.sortDepth, thing.depth); });
}

void WorldPainter::paintStanding(Canvas& canvas, const Projector& view, const World& world, bool byTier) {
    if (view.perspective) {
        sortStanding(view, world);
    }
    for (const Standing& thing : standing_) {
        if (thing.kind == Standing::Kind::Unit) {
            paintUnitFigure(canvas, view, world.crowd, thing.index,
                            colourOfUnit(world.crowd, thing.index, colouring_), world.frame);
        } else if (thing.kind == Standing::Kind::Ped) {
            paintPed(canvas, view, world.people.peds[thing.index]);
        } else if (thing.kind == Standing::Kind::Vehicle) {
            paintWithTrailer(canvas, view, world, world.vehicles[thing.index], byTier);
        } else {
            const Junction& junction = assets_->map.junctions[thing.index];
            paintSignalPost(canvas, view, assets_->map, junction, junction.arms[thing.arm], world.frame);
        }
    }
}

}  // namespace backlot::ui
