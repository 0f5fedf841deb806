// How the viewport paints: the level, what moves on it, the overlays, and what lies flat over them all.

#include "core/crowd/sites.h"
#include "core/world/inspect.h"
#include "widgets/session/subject.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/backdrop.h"
#include "widgets/viewport/driving_painter.h"
#include "widgets/viewport/hud.h"
#include "widgets/viewport/navmesh_overlay.h"
#include "widgets/viewport/navmesh_stages.h"
#include "widgets/viewport/overlay_painter.h"
#include "widgets/viewport/picking.h"
#include "widgets/viewport/unit_colours.h"
#include "widgets/viewport/viewport.h"
#include "widgets/viewport/world_painter.h"

namespace backlot::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto kRestBeforeRefining = 140ms;
/// Between samples, so that input and playback get their turn.
constexpr auto kPauseBetweenSamples = 35ms;
/// Pixels of radius from which a ring has room for its label.
constexpr double kLabelledRing = 50;
/// Metres to a pixel up to which doors have room for theirs.
constexpr double kLabelledDoors = 0.06;

double heightOf(const Moment& moment, EntityId entity) {
    const Vehicle* vehicle =
        entity.kind() == EntityKind::Vehicle ? moment.world->findVehicle(entity) : nullptr;
    if (vehicle) {
        return moment.assets->setup.vehicleTypes[vehicle->type].height;
    }
    if (const Trailer* trailer = moment.world->findTrailer(entity)) {
        return moment.assets->setup.vehicleTypes[trailer->type].height;
    }
    if (entity.kind() == EntityKind::Building) {
        return heightOfBuilding(*moment.assets, *moment.world, static_cast<std::int32_t>(entity.serial()));
    }
    if (entity.kind() == EntityKind::Unit) {
        return 3.6 * moment.world->crowd.crowds[entity.source()].radius;
    }
    return entity.kind() == EntityKind::Ped ? 1.8 : 0;
}

Legend legendOf(const NavMeshOverlay& navMesh) {
    const QString note = navMesh.baking()
                             ? QString("Baking… %1%").arg(std::lround(navMesh.baking()->fraction() * 100))
                             : QString("Up to %1 m from the centre").arg(navMesh.reach());
    const bool finished = navMesh.stage() == NavStage::Polygons;
    Legend legend{.title = (finished ? "Navmesh" : toLabel(keyOf(navMesh.stage()))) + " for a radius of " +
                           formatNumber(navMesh.radius(), Unit::Metres),
                  .keys = keysOfStage(navMesh.stage()),
                  .note = note.toStdString()};
    for (const AreaStyle& area : std::span(kAreaStyles).first(finished ? kAreaStyles.size() : 0)) {
        legend.keys.push_back({Glyph::Square, area.colour, area.name});
    }
    return legend;
}

}  // namespace

void Viewport::prepareBackdrop() {
    if (navMesh_) {
        navMesh_->update(camera_);
        if (navMesh_->baking()) {
            bakeTimer_.start(100ms);
        }
    }
    const CrowdState& units = session_.moment().world->crowd;
    if (backdrop_->show(camera_, devicePixelRatio(),
                        {session_.document().mesh, plots_.of(session_.assets().map, units.sites),
                         navMesh_ ? navMesh_->mesh() : nullptr},
                        grid_, hidden_, crowd::absentBuildings(units))) {
        refineTimer_.start(kRestBeforeRefining);
    }
}

void Viewport::refine() {
    if (backdrop_->canRefine()) {
        backdrop_->refine();
        refineTimer_.start(kPauseBetweenSamples);
        update();
    }
}

void Viewport::finishRendering() {
    if (!backdrop_ || !session_.isOpen()) {
        return;
    }
    if (navMesh_) {
        navMesh_->update(camera_, true);
    }
    finishing();
    prepareBackdrop();
    while (backdrop_->canRefine()) {
        refine();
    }
}

void Viewport::paintWorld() {
    prepareBackdrop();
    const Picture& picture = backdrop_->picture();
    const Projector view(camera_, devicePixelRatio());
    if (const QSize size(static_cast<int>(view.size.x), static_cast<int>(view.size.y));
        image_.size() != size) {
        image_ = QImage(size, QImage::Format_RGB32);
    }
    image_.setDevicePixelRatio(devicePixelRatio());
    const std::span pixels(reinterpret_cast<Colour*>(image_.bits()), picture.colours.size());
    std::ranges::copy(picture.colours, pixels.begin());
    Canvas canvas(pixels, picture.depths, image_.width());
    const World& world = *session_.moment().world;
    worldPainter_->paint(canvas, view, world, session_.selected(), shows(Overlay::Tiers), colouring_);
    canvasPainted(canvas, view);
    DrivingPainter driving(canvas, view, static_cast<float>(devicePixelRatio()), session_.assets(), world);
    driving.paint(overlays_, session_.selected());
    OverlayPainter overlays(canvas, view, static_cast<float>(devicePixelRatio()), world);
    if (shows(Overlay::Tiers)) {
        overlays.rings(focus_.shownAt());
        overlays.tierBadges(session_.assets().setup.vehicleTypes);
    }
    if (shows(Overlay::Shapes)) {
        overlays.shapes();
    }
    if (shows(Overlay::Wheels)) {
        overlays.wheels(session_.selected());
    }
    if (shows(Overlay::Contacts)) {
        overlays.contacts();
    }
    if (shows(Overlay::DoorApproach)) {
        overlays.doorApproaches(session_.assets().setup.vehicleTypes, session_.selected());
    }
    framesPainted_ += std::exchange(lastPainted_, world.frame) != world.frame ? 1 : 0;
}

void Viewport::paintFocus(Hud& hud) const {
    const LodState& lod = session_.moment().world->lod;
    const Vec3 shown = focus_.shownAt();
    if (shows(Overlay::Tiers)) {
        const Vec2 upAndRight = directionOf(headingOf(Vec2(Projector(camera_).right)) + 60);
        for (const Ring& ring : ringsOf(lod)) {
            if (ring.radius > kLabelledRing * camera_.metresPerPixel()) {
                hud.label(
                    shown + Vec3(upAndRight * ring.radius, 0),
                    qt(toLabel(keyOf(ring.tier)) + " within " + formatNumber(ring.radius, Unit::Metres)),
                    colours::kTiers[static_cast<std::size_t>(ring.tier)]);
            }
        }
    }
    const bool moving = Vec2(shown) != lod.focus.at;
    if (moving) {
        hud.focus({lod.focus.at, shown.z}, {}, true);
    }
    if (showsFocus()) {
        hud.focus(shown, "Focus", !moving);
    }
}

void Viewport::paintDoorVerdicts(Hud& hud) const {
    const Moment& moment = session_.moment();
    const Ped* ped = moment.world->people.find(session_.selected());
    const Vehicle* vehicle = ped ? moment.world->findVehicle(ped->doorsOf) : nullptr;
    if (!vehicle || camera_.metresPerPixel() > kLabelledDoors) {
        return;
    }
    const VehicleType& type = moment.assets->setup.vehicleTypes[vehicle->type];
    for (const DoorPlan& plan : type.layout.doors) {
        if (const DoorVerdict& verdict = ped->doors[indexOf(plan.place)]; verdict.isRejected()) {
            const Vec2 beside = plan.entryPoint() + Vec2(0, plan.side() * 0.9);
            hud.label({vehicle->footprint(type).toWorld(beside), vehicle->position.z},
                      qt(briefOf(*moment.assets, verdict)), symbolFor(verdict).colour,
                      indexOf(plan.place) < 2 ? -11 : 11);
        }
    }
}

void Viewport::paintBases(Hud& hud) const {
    constexpr double kCaptionedPixels = 70;
    for (const Site& site : session_.moment().world->crowd.sites) {
        const Building& building = session_.assets().map.authored.buildings[site.building];
        if (site.team != 0 && site.state == SiteState::Standing) {
            const Bounds plot = backlot::boundsOf(building.outline);
            const bool captioned = glm::length(plot.size()) > kCaptionedPixels * camera_.metresPerPixel();
            hud.gauge({plot.centre(), building.floor + building.height}, site.health / building.health,
                      colours::ofTeam(site.team),
                      captioned
                          ? qt(building.id) + "  " + grouped(static_cast<std::size_t>(std::ceil(site.health)))
                          : QString());
        }
    }
}

void Viewport::paintLegends(Hud& hud) const {
    const World& world = *session_.moment().world;
    if (navMesh_) {
        hud.legend(legendOf(*navMesh_));
    }
    for (const Overlay overlay : overlays_) {
        // These two bring their own.
        if (overlay != Overlay::Flow && overlay != Overlay::Density) {
            hud.legend(legendOf(overlay, world));
        }
    }
    // One crowd in its own colour needs no key.
    if (world.crowd.crowds.size() > (colouring_ == UnitColouring::Crowd ? 1 : 0)) {
        hud.legend(legendOf(colouring_, session_.assets(), world.crowd));
    }
}

void Viewport::paintHud(Hud& hud) const {
    const Moment& moment = session_.moment();
    paintFocus(hud);
    if (shows(Overlay::DoorApproach)) {
        paintDoorVerdicts(hud);
    }
    if (const Vehicle* vehicle = session_.selectedVehicle(); vehicle && shows(Overlay::Avoidance)) {
        labelScores(hud, *moment.assets, *moment.world, *vehicle);
    }
    for (const EntityId entity : {session_.compared(), session_.selected()}) {
        if (const auto pose = entity ? poseOf(*moment.assets, *moment.world, entity) : std::nullopt) {
            hud.marker(boundsOf(*moment.assets, *moment.world, entity), pose->position.z,
                       heightOf(moment, entity), qt(moment.assets->nameOf(entity)),
                       entity == session_.selected());
        }
    }
    hud.scaleBar(grid_);
    hud.compass();
    hud.credit(qt(moment.assets->map.authored.credit));
    paintLegends(hud);
    if (!session_.playing() && !moment.waiting.empty()) {
        hud.waiting(qt(waitingText(moment)) + "  ·  Right arrow steps, Space plays");
    }
    if (onPoint_) {
        hud.banner(prompt_ + "  ·  Esc cancels");
    } else if (moment.posesOnly) {
        hud.banner("Recorded by another build: it can be watched, and not continued");
    } else if (following_) {
        hud.banner("Following " + qt(moment.assets->nameOf(session_.selected())));
    }
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    Hud hud(painter, camera_);
    if (!backdrop_) {
        hud.notice("The view needs OpenGL 3.3",
                   openGlProblem_ +
                       " Playback and all the panels still work; select entities in the outliner."
                       "\n\nWithout a graphics card, install Mesa's software renderer "
                       "(on Debian, libgl1-mesa-dri).");
    } else if (session_.isOpen()) {
        paintWorld();
        painter.drawImage(0, 0, image_);
        worldPainted(painter);
        if (!hidden_[static_cast<std::size_t>(Layer::Roofs)]) {
            paintBases(hud);
        }
        hudPainted(painter, hud);
        paintHud(hud);
    } else if (session_.loading()) {
        hud.notice("Opening…", {});
    } else {
        hud.notice("Nothing is open", "Drop a scene, a map or a mesh here, or use the File menu.");
    }
}

}  // namespace backlot::ui
