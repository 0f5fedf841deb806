#include "core/formats/opendrive/pieces.h"

#include "core/formats/rounding.h"

namespace backlot::xodr {
namespace {

using namespace roads;

constexpr double kNarrowest = 2.3;    // m, of a lane that is not tapering
constexpr double kLeastMedian = 1.5;  // m

std::vector<PlacedLane> drivableAt(const SourceRoad& road, const LaneSection& section, std::size_t side,
                                   double s) {
    std::vector<PlacedLane> lanes = road.lanesAt(section, side, s);
    std::erase_if(lanes, [](const PlacedLane& placed) { return !placed.lane->drivable; });
    return lanes;
}

/// Calls `visit` with distances from one to another, both included, that are at most `step` apart.
template <class Visit>
void sample(double from, double to, double step, const Visit& visit) {
    const int steps = std::max(2, static_cast<int>(std::ceil((to - from) / step)));
    for (int i = 0; i <= steps; ++i) {
        visit(std::lerp(from, to, static_cast<double>(i) / steps));
    }
}

/// The lanes, speed and class of a road at one place.
Road roadAt(const SourceRoad& source, const LaneSection& section, double s) {
    const RoadType& type = *std::prev(
        std::ranges::upper_bound(source.types.begin() + 1, source.types.end(), s, {}, &RoadType::from));
    Road road{.id = source.ownId,
              .forward = 0,
              .backward = 0,
              .speed = 0,
              .roundabout = source.roundabout,
              .name = source.name};
    for (const std::size_t side : {0, 1}) {
        for (const PlacedLane& placed : drivableAt(source, section, side, s)) {
            ++(source.runsForward(*placed.lane) ? road.forward : road.backward);
            road.speed = std::max(road.speed, placed.lane->speedAt(s).value_or(type.speed));
        }
    }
    road.roadClass = type.roadClass.value_or(classForSpeed(road.speed));
    return road;
}

bool isAllOpen(const SourceRoad& road, const LaneSection& section, double s) {
    return std::ranges::all_of(std::array<std::size_t, 2>{0, 1}, [&](std::size_t side) {
        return std::ranges::all_of(drivableAt(road, section, side, s),
                                   [](const PlacedLane& placed) { return placed.width >= kOpenWidth; });
    });
}

double gapBetween(const PlacedLane& a, const PlacedLane& b) {
    return std::abs(a.middle - b.middle) - (a.width + b.width) / 2;
}

bool hasMedian(const SourceRoad& road) {
    bool found = false;
    for (const LaneSection& section : road.sections) {
        sample(section.from, section.to, 25, [&](double s) {
            const std::vector<PlacedLane> left = drivableAt(road, section, 0, s);
            const std::vector<PlacedLane> right = drivableAt(road, section, 1, s);
            found =
                found || (!left.empty() && !right.empty() && gapBetween(left[0], right[0]) >= kLeastMedian);
        });
    }
    return found;
}

/// Or else the section's end.
double nextChangeOfSpeed(const SourceRoad& road, const LaneSection& section, double after) {
    const auto type = std::ranges::upper_bound(road.types, after, {}, &RoadType::from);
    double next = type == road.types.end() ? section.to : std::min(type->from, section.to);
    for (const std::vector<SourceLane>& side : section.sides) {
        for (const SourceLane& lane : side) {
            const auto change = lane.speeds.upper_bound(after);
            next = change == lane.speeds.end() ? next : std::min(next, change->first);
        }
    }
    return next;
}

/// A road here has one limit, and the lanes of each direction lie side by side.
void countWhatIsLevelled(const SourceRoad& road, Omissions& omissions) {
    bool limitsDiffer = false;
    bool parted = false;
    for (const LaneSection& section : road.sections) {
        const double s = (section.from + section.to) / 2;
        const double highest = roadAt(road, section, s).speed;
        for (const std::size_t side : {0, 1}) {
            const std::vector<PlacedLane> lanes = drivableAt(road, section, side, s);
            for (std::size_t i = 0; i < lanes.size(); ++i) {
                limitsDiffer = limitsDiffer || lanes[i].lane->speedAt(s).value_or(highest) < highest;
                parted = parted || (i > 0 && gapBetween(lanes[i - 1], lanes[i]) >= kLeastMedian);
            }
        }
    }
    if (limitsDiffer) {
        omissions.add(kLevelledSpeeds, "road", road.id);
    }
    if (parted) {
        omissions.add("roads with a strip between lanes of one direction, which are moved together", "road",
                      road.id);
    }
}

/// Samples along a road.
struct Widths {
    std::vector<double> lanes;  ///< The mean at each place.
    std::vector<double> pavements;

    void measure(const SourceRoad& road, const LaneSection& section, std::array<bool, 2> sides, double s) {
        Vec2 open(0);  // The sum of their widths, and their number.
        for (const std::size_t side : {0, 1}) {
            for (const PlacedLane& placed :
                 sides[side] ? road.lanesAt(section, side, s) : std::vector<PlacedLane>()) {
                open += placed.lane->drivable && placed.width >= kNarrowest ? Vec2(placed.width, 1) : Vec2(0);
                pavements.insert(pavements.end(), placed.lane->sidewalk ? 1 : 0, placed.width);
            }
        }
        if (open.y > 0) {
            lanes.push_back(open.x / open.y);
        }
    }
};

double medianOf(std::vector<double> values, double ofNone) {
    std::ranges::sort(values);
    return values.empty() ? ofNone : toCentimetre(values[values.size() / 2]);
}

}  // namespace

std::vector<PlacedLane> Pieces::Piece::lanesAt(std::size_t side, double s) const {
    const Stretch& stretch =
        *std::ranges::lower_bound(stretches.begin(), stretches.end() - 1, s, {}, &Stretch::to);
    return sides[side] ? drivableAt(*road, *stretch.section, side, s) : std::vector<PlacedLane>();
}

Pieces::Pieces(const Source& source, LaneNet& net, Omissions& omissions) : net_(net) {
    for (const SourceRoad& road : source.roads) {
        if (!road.connects) {
            cut(road);
            countWhatIsLevelled(road, omissions);
        }
    }
}

const Ports& Pieces::portsOf(const SourceRoad& road, bool atEnd) const {
    static const Ports kNone;
    const auto found = ends_.find(&road);
    return found != ends_.end() ? found->second[atEnd ? 1 : 0] : kNone;
}

void Pieces::cut(const SourceRoad& road) {
    std::vector<std::pair<Piece, Road>> pieces;
    for (const LaneSection& section : road.sections) {
        double to = section.from;
        while (to < section.to - kShortestStretch) {
            const double from = to;
            to = nextChangeOfSpeed(road, section, from + kShortestStretch);
            const Road own = roadAt(road, section, (from + to) / 2);
            if (pieces.empty() || pieces.back().second != own || !isAllOpen(road, section, from) ||
                !isAllOpen(road, *pieces.back().first.stretches.back().section, from)) {
                pieces.emplace_back(Piece{&road, {}, {true, true}}, own);
            }
            pieces.back().first.stretches.push_back({&section, from, to});
        }
    }
    const std::vector<std::array<bool, 2>> halves =
        hasMedian(road) ? std::vector<std::array<bool, 2>>{{false, true}, {true, false}}
                        : std::vector<std::array<bool, 2>>{{true, true}};
    for (auto& [piece, own] : pieces) {
        std::array<Ports, 2> ports;
        for (const std::array<bool, 2> sides : halves) {
            piece.sides = sides;
            const std::array<Ports, 2> added = add(piece, own);
            std::ranges::copy(added[0], std::back_inserter(ports[0]));
            std::ranges::copy(added[1], std::back_inserter(ports[1]));
        }
        if (const auto [entry, isFirst] = ends_.try_emplace(&road, ports); !isFirst) {
            cuts_.push_back({std::exchange(entry->second[1], ports[1]), ports[0]});
        }
    }
}

std::array<Ports, 2> Pieces::makePorts(const Piece& piece, Road& road) const {
    road.forward = road.backward = 0;
    std::array<Ports, 2> ports;
    for (const std::size_t side : {0, 1}) {
        for (const bool last : {false, true}) {
            const std::vector<PlacedLane> lanes = piece.lanesAt(side, piece.end(last));
            const Bearing line = piece.road->plan.at(piece.end(last));
            const int count = static_cast<int>(lanes.size());
            for (int i = 0; i < count; ++i) {
                const PlacedLane& placed = lanes[i];
                const bool forward = piece.road->runsForward(*placed.lane);
                (forward ? road.forward : road.backward) = count;
                const int fromKerb = piece.road->rule == net_.driveOn ? count - 1 - i : i;
                ports[last ? 1 : 0].push_back({{{pieces_.size(), last}, fromKerb},
                                               placed.lane->id,
                                               forward == last,
                                               placed.width >= kOpenWidth,
                                               {line.beside(placed.middle), line.along}});
            }
        }
    }
    return ports;
}

std::array<Ports, 2> Pieces::add(const Piece& piece, const Road& road) {
    constexpr double kWidest = 10;  // m
    Carriageway made{road};
    std::array<Ports, 2> ports = makePorts(piece, made.road);
    Widths widths;
    for (const Stretch& stretch : piece.stretches) {
        sample(stretch.from, stretch.to, 2,
               [&](double s) { widths.measure(*piece.road, *stretch.section, piece.sides, s); });
    }
    made.road.laneWidth =
        std::clamp(piece.road->laneWidth.value_or(medianOf(widths.lanes, kNarrowest)), kOpenWidth, kWidest);
    made.road.pavement = std::min(medianOf(widths.pavements, 0), kWidest);
    if (!ports[0].empty()) {
        pieces_.push_back(piece);
        net_.carriageways.push_back(std::move(made));
    }
    return ports;
}

/// Metres from an end over which a lane opens from nothing.
double Pieces::taperAt(End end) const {
    constexpr int kLongest = 60;  // m
    constexpr double kNearlyOpen = 0.9;
    const Piece& piece = pieces_[end.link];
    const double full = kNearlyOpen * net_.carriageways[end.link].road.laneWidth;
    const double most = std::min<double>(kLongest, piece.end(true) - piece.end(false));
    int metres = 0;
    for (const std::size_t side : {0, 1}) {
        const std::vector<PlacedLane> lanes = piece.lanesAt(side, piece.end(end.last));
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            while (lanes[i].width < kOpenWidth && metres < most &&
                   piece.lanesAt(side, piece.end(end.last) + (end.last ? -metres : metres))[i].width < full) {
                ++metres;
            }
        }
    }
    return metres;
}

/// Whether a road has more lanes than the one that it abuts.
bool Pieces::widensAtOnce(End from, End onto) const {
    constexpr double kAbutting = 1;  // m along the road
    const Road& before = net_.carriageways[from.link].road;
    const Road& after = net_.carriageways[onto.link].road;
    const auto placeOf = [&](End end) {
        return pieces_[end.link].road->plan.at(pieces_[end.link].end(end.last));
    };
    const bool turnsBack =
        (glm::dot(placeOf(from).along, placeOf(onto).along) > 0) == (from.last == onto.last);
    return !turnsBack && after.forward + after.backward > before.forward + before.backward &&
           std::abs(glm::dot(placeOf(onto).at - placeOf(from).at, placeOf(onto).along)) < kAbutting;
}

/// The place for the road's line from which its lanes, all of one width, best cover those of the source.
Vec3 Pieces::pointAt(std::size_t index, double s) const {
    const Piece& piece = pieces_[index];
    const Road& road = net_.carriageways[index].road;
    const double centring =
        road.forward == 0 || road.backward == 0 ? (road.forward + road.backward) / 2.0 : 0;
    Vec2 sum(0);  // Of weighted places, and of weights.
    for (const std::size_t side : {0, 1}) {
        double lanesOut = 0.5 - centring;
        for (const PlacedLane& placed : piece.lanesAt(side, s)) {
            sum += Vec2(placed.middle - (side == 0 ? 1 : -1) * lanesOut++ * road.laneWidth, 1) *
                   (placed.width + 1e-3);
        }
    }
    return {piece.road->plan.at(s).beside(sum.x / sum.y), piece.road->elevation.at(s)};
}

void Pieces::draw() const {
    // In m. A piece that tapers from both ends all but goes into the joint, and any other keeps room for a
    // bus.
    constexpr double kLeftOfTapers = 1;
    constexpr double kLeftOfTaper = 15;
    constexpr double kUsualTaper = 42;
    const std::vector<std::vector<End>> ends = net_.ends();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        // Lanes are of one width here, so they open and close in the joint between two roads.
        const auto taper = [&](End end) {
            const std::vector<End>& both = ends[net_.meetingAt(end)];
            const double stated = both.size() == 2 ? taperAt(end) : 0;
            return both.size() == 2 && stated == 0 && widensAtOnce(both[both[0] == end ? 1 : 0], end)
                       ? kUsualTaper
                       : stated;
        };
        Vec2 tapers(taper({index, false}), taper({index, true}));
        const double from = pieces_[index].end(false);
        const double to = pieces_[index].end(true);
        const double spare = to - from - (tapers.x > 0 && tapers.y > 0 ? kLeftOfTapers : kLeftOfTaper);
        tapers *= std::clamp(spare / std::max(tapers.x + tapers.y, 1.0), 0.0, 1.0);
        sample(from + tapers.x, to - tapers.y, 1,
               [&](double s) { net_.carriageways[index].line.push_back(pointAt(index, s)); });
    }
}

}  // namespace backlot::xodr
