#pragma once

#include "core/editing/items.h"

// Removing and renaming, with all that refers to an item kept in step, so that a scene always opens again.

namespace backlot::edit {

/// A node takes its roads with it, and a road the nodes that nothing else meets. Orders and goals that name
/// what is gone go too. A vehicle's occupants stay, on foot.
void eraseItems(Scene& scene, const Selection& selection);

/// Refuses an id that is empty, reserved or taken.
Result<> checkNewId(const Scene& scene, const ItemRef& ref, const std::string& id);
void renameItem(Scene& scene, const ItemRef& ref, const std::string& id);

/// For the orders of a run, which are no part of the scene: gives them the new name of each item that differs
/// only in that.
void followRenames(const Scene& before, const Scene& after, std::span<Command> orders);

/// Drops the bans and phases that name a road where it no longer meets their node, and the orders for units
/// that a crowd no longer has. Takes out occupants for whom there is no seat any more, and bases that are
/// gone.
void dropStaleReferences(Scene& scene);

/// Drops the orders that name nothing in the scene, as those of a run may once it has been edited.
void dropOrdersForNobody(Scene& scene);

/// These keep each later item's unknown keys with it.
void eraseOrders(Scene& scene, const std::function<bool(const Command&)>& unwanted);
void eraseBans(Scene& scene, const std::function<bool(const TurnBan&)>& unwanted);

}  // namespace backlot::edit
