#pragma once

#include "core/scene/scene.h"

namespace backlot::edit {

/// What differs between two scenes. It keeps only the changed items of a map's long lists, so that an undo
/// step on a city is as small as one on a yard.
class Change {
public:
    /// Null if the scenes are alike. Both are as they were when it returns.
    static std::unique_ptr<Change> between(Scene& before, Scene& after);

    /// Turns the later scene into the earlier, and when it is next called, back again.
    void exchange(Scene& scene);

private:
    /// A run of one list. `count` items from `index` on change places with `items`.
    template <class Item>
    struct Splice {
        std::size_t index = 0;
        std::size_t count = 0;
        std::vector<Item> items;
    };
    template <class Item>
    using Splices = std::vector<Splice<Item>>;

    template <class Item>
    static Splices<Item> splicesOf(const std::vector<Item>& before, const std::vector<Item>& after);
    template <class Item>
    static void exchange(Splices<Item>& splices, std::vector<Item>& list);

    Splices<Node> nodes_;
    Splices<Road> roads_;
    Splices<Building> buildings_;
    Scene rest_;  ///< Without those lists.
};

}  // namespace backlot::edit
