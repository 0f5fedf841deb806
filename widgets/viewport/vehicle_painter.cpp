#include "widgets/viewport/vehicle_painter.h"

#include "widgets/viewport/cabin_painter.h"

namespace backlot::ui {
namespace {

// Pixels per metre from which a vehicle is a solid, and from which it has wheels and lamps.
constexpr float kSolidScale = 1.3F;
constexpr float kDetailScale = 4.5F;
constexpr std::uint32_t kSeeThrough = 0x40;  // The alpha of a roof.
constexpr Frame kBlinkFrames = 10;
constexpr Frame kSirenFrames = 5;

class VehiclePainter {
public:
    VehiclePainter(Canvas& canvas, const Projector& view, const VehicleLook& look, Frame frame)
        : canvas_(canvas), view_(view), look_(look), vehicle_(look.vehicle), body_(look.placement),
          paint_(look.paint), blinkOn_(frame / kBlinkFrames % 2 == 0),
          spin_(vehicle_.tasks >= 0 ? 37.0 * (frame % 360) : 20), scale_(view.project(body_.origin).scale) {}

    void solid(const VehicleModel& model, Placement ground, double height, Portion portion) {
        ground.origin -= Vec3(Vec2(kSun) * (height * 0.3), 0);
        // That of a craft lies straight over or under it, which shows where it is.
        ground.origin.z = look_.type.hasWheels() ? ground.origin.z : 0;
        if (portion != Portion::Cab) {
            fill(model.shadow, ground, 0x58000000, 0);
        }

        order_.clear();
        for (const Part& part : model.parts) {
            const bool wanted =
                portion == Portion::Whole || (portion == Portion::Cab) == (part.storey >= kCabStorey);
            if (wanted && (!part.detail || scale_ >= kDetailScale)) {
                order_.push_back(&part);
            }
        }
        const Vec3 toEye = view_.towardsEye(body_.origin);
        const double fromAhead = glm::dot(toEye, body_.ahead);
        const int fromAbove = glm::dot(toEye, body_.up) >= 0 ? 1 : -1;
        std::ranges::sort(order_, {}, [&](const Part* part) {
            return std::pair(part->storey * fromAbove, part->centre.x * fromAhead);
        });
        const bool hasCabin = portion != Portion::Chassis && scale_ >= kDetailScale;
        if (hasCabin) {
            paintDoors(canvas_, view_, look_, false);
        }
        for (const Part* part : order_) {
            if (hasCabin && look_.seeThrough && fromAbove > 0 && part->storey >= kCabStorey &&
                alpha_ == 0xFF) {
                paintInterior(canvas_, view_, look_);
                alpha_ = kSeeThrough;
            }
            draw(*part,
                 part->steers || part->spins
                     ? body_.turnedAbout(part->centre, part->spins ? spin_ : vehicle_.preview.steerAngle)
                     : body_);
        }
        if (hasCabin) {
            paintDoors(canvas_, view_, look_, true);
        }
    }

private:
    void draw(const Part& part, const Placement& placement) {
        for (const Face& face : part.faces) {
            const bool lit = isLit(face.finish);
            if (face.detail && scale_ < kDetailScale && !lit) {
                continue;
            }
            const Vec3 normal = placement.direction(face.normal);
            const Vec3 corner = placement.point(face.corners[0]);
            if (glm::dot(normal, view_.perspective ? view_.eye - corner : -view_.ahead) <= 1e-3) {
                continue;
            }
            if (lit) {
                glow(face, placement);
            } else {
                const float grow =
                    face.finish == Finish::Paint && scale_ >= kDetailScale && alpha_ == 0xFF ? 0.3F : 0;
                fill(face.corners, placement, withAlpha(shaded(colourOf(face), lightOn(normal)), alpha_),
                     grow);
            }
        }
    }

    void glow(const Face& lamp, const Placement& placement) {
        const Colour colour = lamp.finish == Finish::BrakeLamp ? colours::kRed : colours::kAmber;
        const ScreenPoint centre = view_.project(placement.point((lamp.corners[0] + lamp.corners[2]) / 2.0));
        canvas_.disc(centre, 0.34F * scale_, withAlpha(colour, 0x48));
        if (view_.perspective && scale_ > 3 * kDetailScale) {
            fill(lamp.corners, placement, mixed(colour, 0xFFFFFFFF, 40), 0.4F);
        } else {
            canvas_.disc(centre, std::max(0.17F * scale_, 0.6F), colour);
        }
    }

    /// It then shows faintly through the level.
    bool isSubmerged() const { return look_.type.craft == Craft::Submarine && vehicle_.position.z < -1; }

    bool isLit(Finish finish) const {
        switch (finish) {
        case Finish::BrakeLamp:
            return vehicle_.controls.brake > 0.02F && vehicle_.tasks >= 0;
        case Finish::LeftLamp:
            return blinkOn_ && vehicle_.indicator == Indicator::Left;
        case Finish::RightLamp:
            return blinkOn_ && vehicle_.indicator == Indicator::Right;
        default:
            return false;
        }
    }

    Colour colourOf(const Face& face) const {
        switch (face.finish) {
        case Finish::Own:
            return face.colour;
        case Finish::Paint:
            return paint_;
        case Finish::BrakeLamp:
            return shaded(colours::kRed, 0.45);
        default:
            return shaded(colours::kAmber, 0.6);
        }
    }

    void fill(const std::vector<Vec3>& corners, const Placement& placement, Colour colour, float grow) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            projected_[i] = view_.project(placement.point(corners[i]));
        }
        for (std::size_t i = 0; i < corners.size() && isSubmerged(); ++i) {
            projected_[i].depth = 0;
        }
        colour = isSubmerged() ? withAlpha(colour, 0x60) : colour;
        canvas_.polygon(std::span(projected_).first(corners.size()), colour, grow);
    }

    Canvas& canvas_;
    const Projector& view_;
    const VehicleLook& look_;
    const Vehicle& vehicle_;
    Placement body_;
    Colour paint_;
    bool blinkOn_;
    double spin_;  ///< Degrees.
    float scale_;
    std::uint32_t alpha_ = 0xFF;
    std::vector<const Part*> order_;
    std::array<ScreenPoint, Canvas::kMostCorners> projected_;
};

/// Red on the left and blue on the right, in turn. Its glow keeps a least size, so that it shows from far.
void paintSiren(Canvas& canvas, const Projector& view, const VehicleLook& look, Frame frame) {
    const bool left = frame / kSirenFrames % 2 == 0;
    const double along = look.type.height > 1.9 ? look.type.length / 2 - 1.6 : -0.3;
    const ScreenPoint lamp =
        view.project(look.placement.point({along, left ? 0.4 : -0.4, look.type.height + 0.15}));
    const Colour colour = left ? colours::kRed : colours::kSirenBlue;
    if (lamp.valid()) {
        canvas.disc(lamp, std::max(1.1F * lamp.scale, 7.0F), withAlpha(colour, 0x40));
        canvas.disc(lamp, std::max(0.55F * lamp.scale, 4.0F), withAlpha(colour, 0x70));
        canvas.disc(lamp, std::max(0.24F * lamp.scale, 2.0F), mixed(colour, 0xFFFFFFFF, 60));
    }
}

/// Arcs that spread from the nose for the horn, and puffs behind for throttle against the handbrake.
void paintNoise(Canvas& canvas, const Projector& view, const VehicleLook& look, Frame frame) {
    const Controls& controls = look.vehicle.controls;
    const double phase = frame % 9 / 9.0;
    for (int arc = 0; arc < 3 && look.vehicle.horn; ++arc) {
        const auto at = [&](int degrees) {
            const Vec2 out = directionOf(degrees) * (0.5 * (arc + phase + 1));
            return view.project(look.placement.point({look.type.length / 2 - 0.2 + out.x, out.y, 0.8}));
        };
        for (int degrees = -45; degrees < 45 && at(degrees).valid() && at(degrees + 15).valid();
             degrees += 15) {
            canvas.line(at(degrees), at(degrees + 15), 1.6F, withAlpha(colours::kAmber, 0xF0 - 0x40 * arc));
        }
    }
    for (int puff = 0; puff < 6 && controls.handbrake && controls.throttle > 0.5F; ++puff) {
        const double age = (puff % 3 + phase) / 3;
        const ScreenPoint at =
            view.project(look.placement.point({-look.type.length / 2 + 0.5 - 2.5 * age * controls.throttle,
                                               (puff < 3 ? 1 : -1) * look.type.width / 2, 0.3 + age}));
        if (at.valid()) {
            canvas.disc(at, static_cast<float>(0.2 + 0.6 * age) * square(controls.throttle) * at.scale,
                        withAlpha(colours::kLanePaint, static_cast<std::uint32_t>(0x90 * (1 - age))));
        }
    }
}

}  // namespace

void paintVehicle(Canvas& canvas, const Projector& view, const VehicleLook& look, Frame frame,
                  Portion portion) {
    const VehicleType& type = look.type;
    const Vec3 roof = look.ground.origin + Vec3(0, 0, type.height);
    const ScreenPoint centre = view.project(roof);
    if (!centre.valid()) {
        return;
    }
    if (centre.scale >= kSolidScale) {
        VehiclePainter(canvas, view, look, frame).solid(look.model, look.ground, type.height, portion);
    } else if (centre.scale * type.length > 3.5) {
        const Vec3 toNose = look.ground.ahead * (type.length / 2);
        canvas.line(view.project(roof - toNose), view.project(roof + toNose),
                    std::max(static_cast<float>(type.width) * centre.scale, 2.0F), look.paint);
    } else {
        canvas.disc(centre, view.perspective ? 1.1F : 1.5F, mixed(look.paint, 0xFFFFFFFF, 60));
    }
    if (look.vehicle.siren && !type.towed && portion != Portion::Chassis) {
        paintSiren(canvas, view, look, frame);
    }
    if (!type.towed && portion != Portion::Chassis) {
        paintNoise(canvas, view, look, frame);
    }
}

void paintRig(Canvas& canvas, const Projector& view, const VehicleLook& tractor, const VehicleLook& trailer,
              Frame frame) {
    const Vec3 cabBack = tractor.placement.point({tractor.type.length / 2 - kCabLength, 0, 0});
    const bool cabIsNearer = glm::dot(view.towardsEye(cabBack), tractor.placement.ahead) > 0;
    paintVehicle(canvas, view, tractor, frame, cabIsNearer ? Portion::Chassis : Portion::Whole);
    paintVehicle(canvas, view, trailer, frame);
    if (cabIsNearer) {
        paintVehicle(canvas, view, tractor, frame, Portion::Cab);
    }
}

}  // namespace backlot::ui
