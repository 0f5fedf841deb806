#include "core/replay/explore/shrink.h"

#include "core/scene/condition/condition.h"

#include <set>

namespace backlot::explore {
namespace {

/// Scenes that one shrinking may try. It counts work and not time, so that every shard gets as far.
constexpr int kMostTries = 400;
/// With less in its way, a run may take a little longer to go wrong.
constexpr Frame kSlack = 10 * kFramesPerSecond;

/// Drops the orders and seats of those who are gone.
void dropReferences(Setup& setup, const std::set<std::string>& gone) {
    std::erase_if(setup.script, [&](const Command& order) {
        const auto* target = std::get_if<std::string>(&order.target);
        return gone.contains(order.actor) || gone.contains(order.vehicle) ||
               (target && gone.contains(*target));
    });
    for (VehicleSetup& vehicle : setup.vehicles) {
        vehicle.driver = gone.contains(vehicle.driver) ? "" : vehicle.driver;
        std::erase_if(vehicle.passengers, [&](const std::string& ped) { return gone.contains(ped); });
    }
    if (const auto* followed = std::get_if<std::string>(&setup.focus); followed && gone.contains(*followed)) {
        setup.focus = {};
    }
    setup.player = gone.contains(setup.player) ? "" : setup.player;
}

class Shrinker {
public:
    Shrinker(Scene scene, Finding& finding, bool endsInFault, Progress& progress)
        : scene_(std::move(scene)), finding_(finding), endsInFault_(endsInFault), progress_(progress),
          last_(finding.frame + (finding.expectation ? 0 : kSlack)) {
        scene_.kept = {};
        scene_.expectations.clear();
        if (finding.expectation) {
            scene_.expectations = {*finding.expectation};
            protectNamesIn(finding.expectation->that);
        }
    }

    Scene run() {
        Scene empty = scene_;
        empty.setup.trafficCount = 0;
        if (scene_.setup.trafficCount > 0) {
            adopt(std::move(empty));
        }
        thinOut([](Setup& setup) -> auto& { return setup.map.trafficAreas; });
        thinOut([](Setup& setup) -> auto& { return setup.crowds; }, true);
        thinOut([](Setup& setup) -> auto& { return setup.peds; }, true);
        thinOut([](Setup& setup) -> auto& { return setup.vehicles; }, true);
        thinOut([](Setup& setup) -> auto& { return setup.script; });
        // An expectation is unmet for other causes too on a map that has lost its roads.
        if (!finding_.expectation) {
            thinOut([](Setup& setup) -> auto& { return setup.map.buildings; });
            thinOut([](Setup& setup) -> auto& { return setup.map.walls; });
            thinOut([](Setup& setup) -> auto& { return setup.map.props; });
            thinOut([](Setup& setup) -> auto& { return setup.map.roads; });
        }
        return std::move(scene_);
    }

private:
    /// An expectation is trivially unmet without those whom it names, their orders and their vehicles.
    void protectNamesIn(const std::string& that) {
        const Condition condition = parseCondition(that).value_or(Condition());
        for (const ValuePath* path : pathsIn(condition)) {
            protected_.insert(path->entity.substr(0, path->entity.find('#')));
        }
        for (const Command& order : scene_.setup.script) {
            if (protected_.contains(order.actor) && !order.vehicle.empty()) {
                protected_.insert(order.vehicle);
            }
        }
    }

    bool isSame(const std::optional<Finding>& found) const {
        if (!found || !finding_.expectation) {
            return found && found->key == finding_.key;
        }
        // The text holds the values that it had.
        return found->expectation && (finding_.key == "never_ends" || found->text == finding_.text);
    }

    /// Others no longer hold the ped up, so the same moment of its boarding may come on another frame.
    std::optional<Finding> retime(Scene& candidate) {
        Scene unfaulted = candidate;
        Command fault = unfaulted.setup.script.back();
        unfaulted.setup.script.pop_back();
        Result<Trial> trial = compiled(unfaulted).and_then(Trial::start);
        for (; trial && trial->world().frame < last_ && !progress_.cancelled(); trial->step()) {
            fault.frame = trial->world().frame;
            const bool boards = std::ranges::any_of(trial->world().people.peds,
                                                    [](const Ped& ped) { return ped.intent.inFlight(); });
            if (std::optional<Finding> found = boards ? trial->judgeFault(fault).finding : std::nullopt;
                isSame(found)) {
                candidate.setup.script.back() = fault;
                return found;
            }
        }
        return std::nullopt;
    }

    bool adopt(Scene candidate, bool mayRetime = false) {
        const std::vector<Command>& script = candidate.setup.script;
        const bool lostFault =
            endsInFault_ && (script.empty() || script.back() != scene_.setup.script.back());
        if (lostFault || ++tries_ > kMostTries || progress_.cancelled()) {
            return false;
        }
        Result<Trial> trial = compiled(candidate).and_then(Trial::start);
        std::optional<Finding> found =
            trial ? trial->judge(candidate.expectations, last_, progress_).finding : std::nullopt;
        if (trial && !isSame(found) && mayRetime && endsInFault_ && !finding_.expectation) {
            found = retime(candidate);
        }
        if (!isSame(found)) {
            return false;
        }
        scene_ = std::move(candidate);
        finding_ = finding_.expectation ? finding_ : *found;
        last_ = std::max(last_, found->frame);
        return true;
    }

    template <class Item>
    bool isProtected(const Item& item) const {
        if constexpr (std::is_same_v<Item, Command>) {
            return protected_.contains(item.actor) || (endsInFault_ && item == scene_.setup.script.back());
        } else {
            return protected_.contains(item.id);
        }
    }

    /// None if all of those are protected.
    template <class List>
    std::optional<Scene> without(const List& listOf, std::size_t begin, std::size_t count,
                                 bool areActors) const {
        Scene candidate = scene_;
        auto& items = listOf(candidate.setup);
        const std::size_t before = items.size();
        std::set<std::string> gone;
        for (std::size_t i = std::min(begin + count, before); i-- > begin;) {
            if (!isProtected(items[i])) {
                if constexpr (requires { items[i].id; }) {
                    gone.insert(items[i].id);
                }
                items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        if (items.size() == before) {
            return std::nullopt;
        }
        if (areActors) {
            dropReferences(candidate.setup, gone);
        }
        return candidate;
    }

    /// Tries without the whole list, then without each half, and so on down to single items.
    template <class List>
    void thinOut(const List& listOf, bool areActors = false) {
        for (std::size_t count = listOf(scene_.setup).size(); count > 0 && tries_ < kMostTries; count /= 2) {
            for (std::size_t end = listOf(scene_.setup).size(); end > 0 && tries_ < kMostTries;
                 end -= std::min(count, end)) {
                if (std::optional<Scene> candidate =
                        without(listOf, end - std::min(count, end), std::min(count, end), areActors)) {
                    dropUnusedNodes(candidate->setup.map);
                    adopt(std::move(*candidate), areActors);
                }
            }
        }
    }

    void dropUnusedNodes(AuthoredMap& map) const {
        std::set<std::string_view> used;
        for (const Road& road : map.roads) {
            used.insert({road.from, road.to});
        }
        if (map.roads.size() < scene_.setup.map.roads.size()) {
            std::erase_if(map.nodes, [&](const Node& node) { return !used.contains(node.id); });
        }
    }

    Scene scene_;
    Finding& finding_;
    bool endsInFault_;
    Progress& progress_;
    Frame last_;
    std::set<std::string> protected_;
    int tries_ = 0;
};

}  // namespace

Scene shrink(Scene scene, Finding& finding, bool endsInFault, Progress& progress) {
    return Shrinker(std::move(scene), finding, endsInFault, progress).run();
}

}  // namespace backlot::explore
