#include "widgets/viewport/legend.h"

#include "core/schema/snapshot.h"
#include "widgets/viewport/driving_painter.h"

#include <fmt/format.h>

namespace backlot::ui {
namespace {

constexpr float kSlidingGrip = 0.95F;

constexpr Symbol kGripping{Glyph::Disc, colours::kGreen};
constexpr Symbol kSliding{Glyph::Diamond, colours::kAmber};
constexpr Symbol kAirborne{Glyph::Triangle, colours::kRed};
constexpr Symbol kVehicleContact{Glyph::Diamond, colours::kRed};
constexpr Symbol kLevelContact{Glyph::Square, colours::kAmber};

Legend::Key keyFor(Symbol symbol, std::string text, std::ptrdiff_t count) {
    return {symbol.glyph, symbol.colour, std::move(text), fmt::format("{}", fmt::group_digits(count))};
}

Legend tiersLegend(const World& world) {
    const std::array<int, 3> counts = world.tierCounts();
    const int all = counts[0] + counts[1] + counts[2];
    Legend legend{.title = fmt::format("Tiers of {} vehicle{}", all, all == 1 ? "" : "s")};
    for (const Tier tier : {Tier::Real, Tier::Dummy, Tier::Far}) {
        legend.keys.push_back(
            keyFor(symbolFor(tier), toLabel(keyOf(tier)), counts.at(static_cast<std::size_t>(tier))));
    }
    legend.note = world.lod.choice == TierChoice::Auto ? "In at a solid ring, out at a dashed one"
                                                       : "The run sets every tier";
    return legend;
}

Legend shapesLegend(const World& world) {
    const std::ptrdiff_t vehicles = std::ssize(world.physics.reals);
    return {
        "Bullet shapes",
        {keyFor({Glyph::Dash, colours::kShape}, "Vehicle", vehicles),
         keyFor({Glyph::Dash, colours::kTrailerShape}, "Trailer", std::ssize(bodiesIn(world)) - vehicles)},
        "A cross marks the front"};
}

Legend contactsLegend(const World& world) {
    const auto count = [&](Symbol symbol) {
        return std::ranges::count_if(world.physics.contacts,
                                     [&](const Contact& each) { return symbolFor(each) == symbol; });
    };
    return {"Contacts in the latest step",
            {keyFor(kVehicleContact, "With a vehicle", count(kVehicleContact)),
             keyFor(kLevelContact, "With the level", count(kLevelContact))},
            "The line is the normal"};
}

Legend wheelsLegend(const World& world) {
    std::vector<Symbol> wheels;
    for (const Body* body : bodiesIn(world)) {
        for (const Wheel& wheel : std::span(body->wheels).subspan(firstWheelOf(*body))) {
            wheels.push_back(symbolFor(wheel));
        }
    }
    return {"Wheels of real vehicles",
            {keyFor(kGripping, "Gripping", std::ranges::count(wheels, kGripping)),
             keyFor(kSliding, "Sliding", std::ranges::count(wheels, kSliding)),
             keyFor(kAirborne, "Off the ground", std::ranges::count(wheels, kAirborne)),
             {Glyph::Post, colours::kFocus, "Selection's springs"}},
            "The tick is the length at rest, " + formatNumber(kSpringAtRest, Unit::Metres)};
}

constexpr Symbol kChosenDoor{Glyph::Disc, colours::kGreen};
constexpr Symbol kFurtherDoor{Glyph::Square, colours::kLanePaint};
constexpr Symbol kRejectedDoor{Glyph::Triangle, 0xFFFF7A6A};

Legend approachLegend(const World& world) {
    const auto way = [&](WayKind kind, const char* text) {
        return keyFor(symbolFor(kind), text, std::ranges::count_if(world.people.peds, [&](const Ped& ped) {
                          return ped.path.count > 0 && ped.path.kind == kind;
                      }));
    };
    return {"Door approach",
            {way(WayKind::Direct, "Direct line"),
             way(WayKind::PointRoute, "Point route"),
             way(WayKind::NavMesh, "Navmesh path"),
             {kChosenDoor.glyph, kChosenDoor.colour, "Chosen door"},
             {kFurtherDoor.glyph, kFurtherDoor.colour, "Further"},
             {kRejectedDoor.glyph, kRejectedDoor.colour, "Rejected"}},
            "Doors are marked at their entry points"};
}

}  // namespace

std::span<const Vec2f> outlineOf(Glyph glyph) {
    static const std::vector<Vec2f> outlines[] = {
        {{1, 0}, {0.71, 0.71}, {0, 1}, {-0.71, 0.71}, {-1, 0}, {-0.71, -0.71}, {0, -1}, {0.71, -0.71}},
        {{0.85, 0.85}, {-0.85, 0.85}, {-0.85, -0.85}, {0.85, -0.85}},
        {{0, -1.1}, {1.1, 0.8}, {-1.1, 0.8}},
        {{1.15, 0}, {0, 1.15}, {-1.15, 0}, {0, -1.15}},
        {{1, 0.2}, {-1, 0.2}, {-1, -0.2}, {1, -0.2}},
        {{0.3, 1}, {-0.3, 1}, {-0.3, -1}, {0.3, -1}}};
    return outlines[static_cast<std::size_t>(glyph)];
}

Symbol symbolFor(Tier tier) {
    constexpr Glyph kGlyphs[] = {Glyph::Disc, Glyph::Square, Glyph::Triangle};
    const auto index = static_cast<std::size_t>(tier);
    return {kGlyphs[index], colours::kTiers[index]};
}

Symbol symbolFor(const Wheel& wheel) {
    if (!wheel.onGround) {
        return kAirborne;
    }
    return wheel.grip < kSlidingGrip ? kSliding : kGripping;
}

Symbol symbolFor(const Contact& contact) {
    return contact.second ? kVehicleContact : kLevelContact;
}

Symbol symbolFor(const DoorVerdict& verdict) {
    if (verdict.isRejected()) {
        return kRejectedDoor;
    }
    return verdict.isChosen() ? kChosenDoor : kFurtherDoor;
}

Symbol symbolFor(WayKind way) {
    constexpr Colour kColours[] = {0, colours::kFocus, colours::kAmber, colours::kSelection};
    return {Glyph::Dash, kColours[static_cast<std::size_t>(way)]};
}

std::vector<const Body*> bodiesIn(const World& world) {
    std::vector<const Body*> bodies;
    for (const RealVehicle& real : world.physics.reals) {
        bodies.push_back(&real.body);
        if (real.trailer.id) {
            bodies.push_back(&real.trailer);
        }
    }
    return bodies;
}

Legend legendOf(Overlay overlay, const World& world) {
    switch (overlay) {
    case Overlay::Tiers:
        return tiersLegend(world);
    case Overlay::Shapes:
        return shapesLegend(world);
    case Overlay::Contacts:
        return contactsLegend(world);
    case Overlay::DoorApproach:
        return approachLegend(world);
    case Overlay::Wheels:
        return wheelsLegend(world);
    default:
        return drivingLegendOf(overlay, world);
    }
}

}  // namespace backlot::ui
