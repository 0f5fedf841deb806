#include "widgets/viewport/vehicle_model.h"

namespace backlot::ui {
namespace {

constexpr Colour kGlass = 0xFF1C2836;
constexpr Colour kTyre = 0xFF08090B;
constexpr Colour kFrame = 0xFF565D68;
constexpr Colour kMetal = 0xFFA9B0BA;
constexpr Colour kWhite = 0xFFEEF0F2;
constexpr Colour kHeadLamp = 0xFFFFF6D8;

/// A level rectangle, centred across the vehicle.
struct Deck {
    double tail;
    double nose;
    double halfWidth;
    double z;
};

// The order of the faces of a solid without chamfers.
enum Side : std::uint8_t { Front, Left, Back, Right, Top };

/// Anticlockwise from the right of the nose.
std::vector<Vec3> outlineOf(const Deck& deck, double chamfer) {
    const auto [tail, nose, half, z] = deck;
    if (chamfer == 0) {
        return {{nose, -half, z}, {nose, half, z}, {tail, half, z}, {tail, -half, z}};
    }
    const double inner = half - chamfer;
    return {{nose, -inner, z}, {nose, inner, z},  {nose - chamfer, half, z},  {tail + chamfer, half, z},
            {tail, inner, z},  {tail, -inner, z}, {tail + chamfer, -half, z}, {nose - chamfer, -half, z}};
}

Face faceOf(std::vector<Vec3> corners, Finish finish, Colour colour) {
    const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[1]));
    return {std::move(corners), normal, finish, colour};
}

/// The sides between two outlines, then the second as a lid.
Part loft(const std::vector<Vec3>& from, const std::vector<Vec3>& to, Finish finish, Colour colour) {
    Part part;
    for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t next = (i + 1) % from.size();
        part.faces.push_back(faceOf({from[i], from[next], to[next], to[i]}, finish, colour));
        part.centre += (from[i] + to[i]) / (2.0 * static_cast<double>(from.size()));
    }
    part.faces.push_back(faceOf(to, finish, colour));
    return part;
}

/// What shows when it has overturned.
Part withUnderside(Part part, std::vector<Vec3> floor) {
    std::ranges::reverse(floor);
    part.faces.push_back(faceOf(std::move(floor), Finish::Own, kFrame));
    return part;
}

/// A rectangle on a four-sided face, in shares of its width and height.
Face patch(const Face& on, Vec2 from, Vec2 to, Colour colour, Finish finish = Finish::Own) {
    const auto at = [&](double u, double v) {
        return glm::mix(glm::mix(on.corners[0], on.corners[1], u), glm::mix(on.corners[3], on.corners[2], u),
                        v);
    };
    return {{at(from.x, from.y), at(to.x, from.y), at(to.x, to.y), at(from.x, to.y)},
            on.normal,
            finish,
            colour,
            colour != kGlass};
}

class Coachbuilder {
public:
    explicit Coachbuilder(const VehicleType& type)
        : type_(type), nose_(type.length / 2), half_(type.width / 2 - 0.05), roof_(type.height) {
        model_.shadow = outlineOf({-nose_ - 0.1, nose_ + 0.1, half_ + 0.15, 0}, 0.35);
    }

    VehicleModel car() {
        const double waist = roof_ * 0.6;
        chassis(waist, 0.33);
        const double back = type_.name == "coupe" ? 0.34 : 0.48;
        Part& cabin = block({-nose_ * 0.74, nose_ * 0.46, half_ - 0.1, waist},
                            {-nose_ * back, nose_ * 0.12, half_ - 0.24, roof_});
        glaze(cabin, Front, 1, 0.08, 0.95);
        glaze(cabin, Back, 1, 0.12, 0.92);
        glazeSides(cabin, 2, 0.1, 0.86);
        model_.paints = {kWhite,     0xFFC3C9D1, 0xFF5B9BE0, 0xFFD9604C, 0xFF93A1B3,
                         0xFF4FB3A5, 0xFFE3D3B0, 0xFF7C8CE0, kWhite};
        if (type_.name == "taxi") {
            model_.paints = {0xFFF7C62F};
            roofBox({-0.5, -0.25, 0.3, roof_}, 0.14, kWhite);
        } else if (type_.name == "police") {
            model_.paints = {kWhite};
            roofBox({-0.5, -0.15, 0.6, roof_}, 0.12, 0xFF2F6BFF);
        }
        return model_;
    }

    VehicleModel van() {
        const double waist = roof_ * 0.5;
        chassis(waist, 0.36);
        Part& body = block({-nose_ + 0.12, nose_ - 0.85, half_ - 0.06, waist},
                           {-nose_ + 0.18, nose_ - 1.55, half_ - 0.16, roof_});
        glaze(body, Front, 1, 0.06, 0.8);
        glaze(body, Back, 2, 0.25, 0.75);
        body.faces.push_back(patch(body.faces[Left], {0.03, 0.12}, {0.26, 0.72}, kGlass));
        body.faces.push_back(patch(body.faces[Right], {0.74, 0.12}, {0.97, 0.72}, kGlass));
        model_.paints = {kWhite, kWhite, 0xFFCBD2DA, 0xFFE59A4C, 0xFF6FA8D6};
        return model_;
    }

    VehicleModel truck() {
        chassis(1.15, 0.5);
        const double cabBack = nose_ - 1.9;
        Part& cab = block({cabBack, nose_ - 0.12, half_ - 0.08, 1.15},
                          {cabBack, nose_ - 0.55, half_ - 0.16, roof_ * 0.8});
        glaze(cab, Front, 1, 0.3, 0.9);
        glazeSides(cab, 1, 0.35, 0.85);
        const Deck floor{-nose_ + 0.12, cabBack - 0.2, half_, 1.15};
        roofBox(floor, roof_ - floor.z, 0xFFDFE2E6, 2);
        model_.paints = {0xFFD9604C, 0xFF4C8FD9, 0xFF4FB3A5, 0xFFE5B34C};
        return model_;
    }

    VehicleModel bus() {
        chassis(1.2, 0.5);
        const double roof = roof_ - 0.2;
        Part& saloon = block({-nose_ + 0.1, nose_ - 0.1, half_ - 0.05, 1.2},
                             {-nose_ + 0.25, nose_ - 0.5, half_ - 0.12, roof});
        glaze(saloon, Front, 1, 0.04, 0.86);
        glaze(saloon, Back, 1, 0.35, 0.8);
        glazeSides(saloon, 7, 0.14, 0.78);
        roofBox({-nose_ * 0.75, -nose_ * 0.4, half_ * 0.6, roof}, 0.2, kWhite);
        roofBox({nose_ * 0.1, nose_ * 0.55, half_ * 0.6, roof}, 0.2, kWhite);
        model_.paints = {0xFF2F9BE8};
        return model_;
    }

    VehicleModel tractor() {
        chassis(1.1, 0.5);
        const double cabBack = nose_ - kCabLength;
        const double eaves = roof_ - 0.55;
        Part& cab =
            block({cabBack, nose_ - 0.12, half_ - 0.05, 1.1}, {cabBack, nose_ - 0.4, half_ - 0.12, eaves});
        glaze(cab, Front, 1, 0.42, 0.92);
        cab.faces.push_back(patch(cab.faces[Front], {0.2, 0.04}, {0.8, 0.32}, kTyre));
        cab.faces.push_back(patch(cab.faces[Left], {0.06, 0.45}, {0.5, 0.88}, kGlass));
        cab.faces.push_back(patch(cab.faces[Right], {0.5, 0.45}, {0.94, 0.88}, kGlass));
        add(loft(outlineOf({cabBack, nose_ - 0.6, half_ - 0.15, eaves}, 0),
                 outlineOf({cabBack, cabBack + 0.7, half_ - 0.25, roof_}, 0), Finish::Paint, 0),
            3);
        roofBox({-nose_ + 0.2, cabBack - 0.1, half_ - 0.15, 1.1}, 0.06, kFrame, 1);
        model_.paints = {0xFFD9604C, 0xFF4C8FD9, 0xFF4FB3A5, 0xFFE5B34C};
        return model_;
    }

    /// A box on three axles, of which the middle one is the axle that is simulated.
    VehicleModel trailer() {
        constexpr double kFloor = 1.2;
        constexpr double kWheelRadius = 0.5;
        const double axle = type_.axleAhead() - type_.wheelbase;
        const auto box = [&](double tail, double nose, double half, double low, double high, Finish finish) {
            const std::vector<Vec3> floor = outlineOf({tail, nose, half, low}, 0);
            return withUnderside(loft(floor, outlineOf({tail, nose, half, high}, 0), finish, kFrame), floor);
        };
        Part frame = box(-nose_, axle + 2.2, half_ - 0.1, 0.6, kFloor, Finish::Own);
        for (const auto& [from, finish] : {std::pair(0.02, Finish::LeftLamp),
                                           {0.14, Finish::BrakeLamp},
                                           {0.76, Finish::BrakeLamp},
                                           {0.88, Finish::RightLamp}}) {
            frame.faces.push_back(patch(frame.faces[Back], {from, 0.35}, {from + 0.1, 0.75}, 0, finish));
        }
        add(std::move(frame), 0);
        Part& body = add(box(-nose_, nose_, half_, kFloor, roof_, Finish::Paint), 2);
        for (const Side side : {Left, Right}) {
            body.faces.push_back(patch(body.faces[side], {0, 0.12}, {1, 0.24}, 0xFF4C8FD9));
        }
        body.faces.push_back(patch(body.faces[Back], {0.49, 0.02}, {0.51, 0.98}, kFrame));
        for (const double along : {-1.25, 0.0, 1.25}) {
            for (const double side : {-1.0, 1.0}) {
                wheel({axle + along, side * (half_ - 0.12), kWheelRadius}, false);
            }
        }
        model_.paints = {0xFFDFE2E6};
        return model_;
    }

    VehicleModel helicopter() {
        constexpr double kFloor = 0.5;
        model_.waist = 1.3;
        for (const double side : {-1.0, 1.0}) {
            const auto skid = [&](double z) { return moved(outlineOf({0, 3.6, 0.07, z}, 0), side * half_); };
            add(loft(skid(0), skid(0.14), Finish::Own, kFrame), -1);
        }
        add(loft(outlineOf({-0.2, nose_ - 0.6, half_ - 0.2, kFloor}, 0.5),
                 outlineOf({-0.8, nose_, half_, model_.waist}, 0.6), Finish::Paint, 0),
            0);
        add(loft(outlineOf({-nose_ + 0.3, -0.4, 0.16, 1.5}, 0), outlineOf({-nose_, -0.4, 0.22, 1.95}, 0),
                 Finish::Paint, 0),
            1);
        Part& cabin =
            block({-0.6, nose_ - 0.5, half_ - 0.05, model_.waist}, {0, nose_ - 2, half_ - 0.3, roof_ - 0.5});
        glaze(cabin, Front, 2, 0.05, 0.95);
        glazeSides(cabin, 2, 0.2, 0.85);
        roofBox({-nose_, -nose_ + 0.7, 0.06, 1.95}, 1, kWhite, 2);
        roofBox({1.1, 1.7, 0.25, roof_ - 0.5}, 0.4, kFrame);
        for (const Deck& blade :
             {Deck{1.4 - nose_, 1.4 + nose_, 0.13, roof_ - 0.1}, Deck{1.27, 1.53, nose_, roof_ - 0.1}}) {
            roofBox(blade, 0.05, kMetal, 4);
            model_.parts.back().spins = true;
        }
        model_.shadow = outlineOf({-1, nose_, half_, 0}, 0.6);
        model_.paints = {0xFF2F6BFF};
        return model_;
    }

    VehicleModel submarine() {
        model_.waist = roof_ * 0.55;
        add(loft(outlineOf({-nose_ + 2, nose_ - 1, half_ - 0.5, 0}, 0.6),
                 outlineOf({-nose_, nose_, half_, roof_ * 0.3}, 1.1), Finish::Paint, 0),
            0);
        add(loft(outlineOf({-nose_, nose_, half_, roof_ * 0.3}, 1.1),
                 outlineOf({-nose_ + 2.5, nose_ - 1, half_ - 0.5, model_.waist}, 0.6), Finish::Paint, 0),
            1);
        roofBox({-nose_ + 0.2, -nose_ + 1.2, half_ + 0.5, roof_ * 0.3}, 0.1, kFrame, 1);
        Part& tower = block({0.6, 3.2, 0.5, model_.waist}, {1, 3, 0.4, roof_});
        glaze(tower, Front, 1, 0.55, 0.85);
        model_.paints = {0xFFE5B34C};
        return model_;
    }

private:
    static std::vector<Vec3> moved(std::vector<Vec3> outline, double left) {
        std::ranges::for_each(outline, [&](Vec3& corner) { corner.y += left; });
        return outline;
    }

    Part& add(Part part, int storey) {
        part.storey = storey;
        return model_.parts.emplace_back(std::move(part));
    }

    Part& block(const Deck& low, const Deck& high) {
        return add(loft(outlineOf(low, 0), outlineOf(high, 0), Finish::Paint, 0), 2);
    }

    void roofBox(const Deck& base, double height, Colour colour, int storey = 3) {
        Deck lid = base;
        lid.z += height;
        add(loft(outlineOf(base, 0), outlineOf(lid, 0), Finish::Own, colour), storey);
    }

    static void glaze(Part& part, Side side, int panes, double sill, double lintel) {
        const double pitch = 0.94 / panes;
        const double pillar = panes > 1 ? pitch * 0.05 : 0.01;
        for (int i = 0; i < panes; ++i) {
            const double start = 0.03 + i * pitch;
            part.faces.push_back(
                patch(part.faces[side], {start + pillar, sill}, {start + pitch - pillar, lintel}, kGlass));
        }
    }

    static void glazeSides(Part& part, int panes, double sill, double lintel) {
        glaze(part, Left, panes, sill, lintel);
        glaze(part, Right, panes, sill, lintel);
    }

    /// The lower body with its lamps, and the wheels. Its ends lean in, so that lamps show from above.
    void chassis(double waist, double wheelRadius) {
        model_.waist = waist;
        const std::vector<Vec3> floor = outlineOf({-nose_, nose_, half_, wheelRadius * 0.7}, 0.22);
        Part hull = loft(floor, outlineOf({-nose_ + 0.12, nose_ - 0.14, half_ - 0.03, waist}, 0.22),
                         Finish::Paint, 0);
        const auto lamp = [&](std::size_t face, double from, double to, Colour colour, Finish finish) {
            hull.faces.push_back(patch(hull.faces[face], {from, 0.52}, {to, 0.9}, colour, finish));
        };
        lamp(0, 0, 0.24, kHeadLamp, Finish::Own);
        lamp(0, 0.3, 0.7, kTyre, Finish::Own);
        lamp(0, 0.76, 1, kHeadLamp, Finish::Own);
        lamp(4, 0, 0.28, 0, Finish::BrakeLamp);
        lamp(4, 0.72, 1, 0, Finish::BrakeLamp);
        for (const std::size_t corner : {1, 3, 5, 7}) {
            lamp(corner, 0.1, 0.9, 0, corner < 4 ? Finish::LeftLamp : Finish::RightLamp);
        }
        add(withUnderside(std::move(hull), floor), 0);
        const double frontAxle = nose_ - type_.overhang;
        for (const double side : {-1.0, 1.0}) {
            wheel({frontAxle, side * (half_ - 0.07), wheelRadius}, true);
            wheel({frontAxle - type_.wheelbase, side * (half_ - 0.07), wheelRadius}, false);
        }
    }

    /// The tyre goes under the body, and its outer wall over it.
    void wheel(Vec3 centre, bool steers) {
        const double side = centre.y > 0 ? 1 : -1;
        const auto ring = [&](double radius, double outwards) {
            std::vector<Vec3> corners;
            for (int i = 0; i < 12; ++i) {
                const Vec2 spoke = directionOf(-30.0 * i * side) * radius;
                corners.push_back(centre + Vec3(spoke.x, outwards * side, spoke.y));
            }
            return corners;
        };
        Part tyre = loft(ring(centre.z, -0.14), ring(centre.z, 0.14), Finish::Own, kTyre);
        tyre.steers = steers;
        tyre.detail = true;
        Part wall = tyre;
        wall.faces = {tyre.faces.back(), faceOf(ring(centre.z * 0.55, 0.14), Finish::Own, kMetal)};
        add(std::move(tyre), -1);
        add(std::move(wall), 1);
    }

    const VehicleType& type_;
    double nose_;
    double half_;
    double roof_;
    VehicleModel model_;
};

}  // namespace

VehicleModel modelOf(const VehicleType& type) {
    Coachbuilder builder(type);
    if (!type.hasWheels()) {
        return type.craft == Craft::Helicopter ? builder.helicopter() : builder.submarine();
    }
    if (type.towed) {
        return builder.trailer();
    }
    if (type.trailer >= 0) {
        return builder.tractor();
    }
    if (type.name == "bus") {
        return builder.bus();
    }
    if (type.length > 6.5 && type.height > 2) {
        return builder.truck();
    }
    return type.height > 1.9 ? builder.van() : builder.car();
}

}  // namespace backlot::ui
