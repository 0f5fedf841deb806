#include "core/map/bend_easing.h"

namespace backlot {
namespace {

constexpr double kRodStep = 2;  // m between the rod's joints
constexpr int kMostRounds = 600;

/// How far a joint lies from the middle of its neighbours.
Vec2 bowAt(const std::vector<Vec3>& rod, std::size_t i) {
    return Vec2(rod[i] - (rod[i - 1] + rod[i + 1]) / 2.0);
}

/// One round of position-based relaxation over some joints.
void relax(std::vector<Vec3>& rod, std::size_t first, std::size_t last, double step, double mostBow) {
    const auto nudge = [&](std::size_t i, Vec2 by) {
        rod[i] += Vec3(i > first && i < last ? by : Vec2(0), 0);
    };
    for (std::size_t i = first + 1; i < last; ++i) {
        const Vec2 bow = bowAt(rod, i);
        if (const double size = glm::length(bow); size > mostBow) {
            const Vec2 surplus = bow * (1 - mostBow / size);
            nudge(i - 1, surplus / 3.0);
            nudge(i, surplus * (-2.0 / 3));
            nudge(i + 1, surplus / 3.0);
        }
    }
    for (std::size_t i = first; i < last; ++i) {
        const Vec2 link(rod[i + 1] - rod[i]);
        const Vec2 stretch = link - unitOr(link) * step;
        nudge(i, stretch * 0.25);
        nudge(i + 1, stretch * -0.25);
    }
}

/// Doubles the points, on a curve through the old ones (the four-point scheme).
std::vector<Vec3> refined(const std::vector<Vec3>& rod) {
    std::vector<Vec3> finer{rod.front()};
    for (std::size_t i = 0; i + 1 < rod.size(); ++i) {
        const Vec3 before = i > 0 ? rod[i - 1] : 2.0 * rod[0] - rod[1];
        const Vec3 after = i + 2 < rod.size() ? rod[i + 2] : 2.0 * rod[i + 1] - rod[i];
        if (glm::length(Vec2(before + after - rod[i] - rod[i + 1])) > 0.2) {
            finer.push_back((9.0 * (rod[i] + rod[i + 1]) - before - after) / 16.0);
        }
        finer.push_back(rod[i + 1]);
    }
    return finer;
}

}  // namespace

double planLength(const std::vector<Vec3>& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length += glm::distance(Vec2(line[i - 1]), Vec2(line[i]));
    }
    return length;
}

std::vector<Vec3> resampled(const std::vector<Vec3>& line, int pieces) {
    const double length = planLength(line);
    const auto lengthOf = [&](std::size_t leg) {
        return glm::distance(Vec2(line[leg]), Vec2(line[leg + 1]));
    };
    std::vector<Vec3> points;
    points.reserve(pieces + 1);
    std::size_t leg = 0;
    double legStart = 0;
    for (int i = 0; i <= pieces; ++i) {
        const double distance = length * i / pieces;
        while (leg + 2 < line.size() && legStart + lengthOf(leg) < distance) {
            legStart += lengthOf(leg++);
        }
        points.push_back(line[leg] + (line[leg + 1] - line[leg]) *
                                         ((distance - legStart) / std::max(lengthOf(leg), 1e-9)));
    }
    return points;
}

std::vector<Vec3> easeBends(std::vector<Vec3> line, double radius) {
    constexpr std::size_t kReach = 15;  // joints either side of a tight one that may move
    constexpr double kMostJoints = 1e5;
    const double length = planLength(line);
    const int pieces = static_cast<int>(std::min(length / kRodStep, kMostJoints));
    if (pieces < 4) {
        return line;
    }
    std::vector<Vec3> rod = resampled(line, pieces);
    const double step = length / pieces;
    const double mostBow = square(step) / (2 * radius);
    // A bend that doubles back between two joints shows as a short link.
    const auto isTight = [&](std::size_t i) {
        return glm::length(bowAt(rod, i)) > 1.1 * mostBow ||
               glm::distance(Vec2(rod[i]), Vec2(rod[i + 1])) < 0.8 * step;
    };
    bool eased = false;
    for (std::size_t i = 1; i + 1 < rod.size(); ++i) {
        if (!isTight(i)) {
            continue;
        }
        const std::size_t first = i - std::min(i, kReach);
        std::size_t last = i + kReach;
        for (std::size_t k = i; k < std::min(last, rod.size() - 1); ++k) {
            last = isTight(k) ? k + kReach : last;
        }
        i = std::min(last, rod.size() - 1);
        for (int round = 0; round < kMostRounds; ++round) {
            relax(rod, first, i, step, mostBow);
        }
        eased = true;
    }
    return eased ? refined(rod) : line;
}

}  // namespace backlot
