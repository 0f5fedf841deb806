#include "core/formats/osm/stages.h"
#include "core/formats/osm/tag_values.h"

#include <unordered_map>

namespace backlot::osm {
namespace {

/// Passing a vertex from one link's end to another's.
struct Pass {
    End in;
    End out;
};

/// A turn restriction's members.
struct Restriction {
    bool only = false;  ///< It names the one way to go, not a forbidden one.
    bool uTurn = false;
    std::vector<Id> from;
    std::vector<Id> viaPoints;
    std::vector<Id> viaWays;
    std::vector<Id> to;
};

bool has(const std::vector<Id>& ids, std::optional<Id> id) {
    return std::ranges::find(ids, id) != ids.end();
}

/// Nothing if it does not bind cars.
std::optional<Restriction> readRestriction(const Relation& relation) {
    std::string_view kind;
    for (const std::string_view key : {"restriction:motorcar", "restriction:motor_vehicle", "restriction"}) {
        kind = kind.empty() ? relation.tags[key] : kind;
    }
    const auto exempt = split(relation.tags["except"], ';');
    if ((!kind.starts_with("no_") && !kind.starts_with("only_")) || kind.ends_with("_on_red") ||
        std::ranges::find(exempt, "motorcar") != exempt.end()) {
        return std::nullopt;
    }
    Restriction read{kind.starts_with("only_"), kind.ends_with("u_turn")};
    for (const Member& member : relation.members) {
        if (member.role == "via") {
            (member.isWay ? read.viaWays : read.viaPoints).push_back(member.id);
        } else if (member.isWay && isAnyOf(member.role, {"from", "to"})) {
            (member.role == "from" ? read.from : read.to).push_back(member.id);
        }
    }
    return read;
}

class BanWriter {
public:
    explicit BanWriter(Network& network) : network_(network), ends_(network.ends()) {
        for (std::size_t i = 0; i < network.links.size(); ++i) {
            linksOfWay_[network.links[i].way].push_back(i);
        }
    }

    /// Each way of driving from a `from` member through the `via` members onto a `to` member.
    std::vector<std::vector<Pass>> pathsOf(const Restriction& restriction) {
        std::vector<std::vector<Pass>> paths;
        for (const Id way : restriction.from) {
            for (const std::size_t link : linksOfWay_[way]) {
                for (const End in : {End{link, false}, End{link, true}}) {
                    const bool atVia =
                        !restriction.viaWays.empty() ||
                        has(restriction.viaPoints, network_.vertices[network_.vertexAt(in)].point);
                    if (network_.arrives(in) && atVia) {
                        follow(restriction, in, paths);
                    }
                }
            }
        }
        return paths;
    }

    /// A ban knows one junction, so it can stand for a path only where all who come that far came along the
    /// path, and all who pass must follow it to its end. Returns whether there is such a place.
    bool forbid(const std::vector<Pass>& path) {
        std::size_t at = 0;
        while (at + 1 < path.size() && !othersJoin(path[at])) {
            ++at;
        }
        for (std::size_t i = at + 1; i < path.size(); ++i) {
            if (!alternativesTo(path[i]).empty()) {
                return false;
            }
        }
        while (at > 0 && alternativesTo(path[at]).empty()) {
            --at;
        }
        ban(path[at].in, path[at].out);
        return true;
    }

    /// Returns whether the whole path could be enforced without binding those who join it later.
    bool require(const std::vector<Pass>& path) {
        bool alone = true;
        for (const Pass& pass : path) {
            for (const End out : alternativesTo(pass)) {
                if (!alone) {
                    return false;
                }
                ban(pass.in, out);
            }
            alone = alone && !othersJoin(pass);
        }
        return true;
    }

private:
    const std::vector<End>& endsBeside(End end) const { return ends_[network_.vertexAt(end)]; }

    void follow(const Restriction& restriction, End start, std::vector<std::vector<Pass>>& paths) const {
        constexpr std::size_t kLongestPath = 32;  // links; ends the walk round a ring
        std::vector<Pass> path;
        for (std::optional<End> next = start; next && path.size() < kLongestPath;) {
            const End in = *std::exchange(next, std::nullopt);
            const bool pastVia = restriction.viaWays.empty() || !path.empty();
            std::optional<End> onward;
            for (const End out : endsBeside(in)) {
                const Id way = network_.links[out.link].way;
                // With one way as both members, a U-turn is back onto the same link; anything else is not.
                const bool sameWay = way == network_.links[in.link].way;
                if (!network_.leaves(out)) {
                    continue;
                }
                if (pastVia && has(restriction.to, way) && (!sameWay || (out == in) == restriction.uTurn)) {
                    paths.push_back(path);
                    paths.back().push_back({in, out});
                } else if (out != in && has(restriction.viaWays, way)) {
                    onward = out;
                }
            }
            if (onward) {
                path.push_back({in, *onward});
                next = onward->other();
            }
        }
    }

    bool othersJoin(const Pass& pass) const {
        return std::ranges::any_of(endsBeside(pass.in), [&](End end) {
            return end != pass.in && end != pass.out && network_.arrives(end);
        });
    }

    std::vector<End> alternativesTo(const Pass& pass) const {
        std::vector<End> others = endsBeside(pass.in);
        std::erase_if(others,
                      [&](End end) { return end == pass.in || end == pass.out || !network_.leaves(end); });
        return others;
    }

    void ban(End in, End out) {
        // Where the other roads were left out, a ban would close the only way on.
        if (in == out ? endsBeside(in).size() > 2 : !alternativesTo({in, out}).empty()) {
            network_.bans.push_back(
                {network_.vertexAt(in, 1), network_.vertexAt(in), network_.vertexAt(out, 1)});
        }
    }

    Network& network_;
    std::vector<std::vector<End>> ends_;
    std::unordered_map<Id, std::vector<std::size_t>> linksOfWay_;
};

}  // namespace

void addBans(Network& network, const Extract& extract, Omissions& omissions) {
    BanWriter writer(network);
    for (const Relation& relation : extract.relations) {
        if (relation.tags["type"] != "restriction") {
            continue;
        }
        const std::optional<Restriction> restriction = readRestriction(relation);
        auto paths = restriction ? writer.pathsOf(*restriction) : std::vector<std::vector<Pass>>();
        if (paths.empty()) {
            omissions.add(
                "turn restrictions left out that are not for cars at all times, or name roads not kept",
                "relation", relation.id);
            continue;
        }
        // Two ways that are each the only one would forbid each other.
        const bool expressed = restriction->only ? paths.size() == 1 && writer.require(paths.front())
                                                 : std::ranges::count_if(paths, [&](const auto& path) {
                                                       return writer.forbid(path);
                                                   }) == std::ssize(paths);
        if (!expressed) {
            omissions.add("turn restrictions left out that no ban at one junction can express", "relation",
                          relation.id);
        }
    }
}

}  // namespace backlot::osm
