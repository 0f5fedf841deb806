// Reasons of the driving layers and of traffic.

// Ambient traffic.
REASON(AmbientTraffic, None, "is part of the ambient traffic")
REASON(EnteredAtEdge, MetresPerSecond, "enters at the map's edge at {value}")
REASON(LeftAtEdge, None, "leaves at the map's edge")
REASON(NoRoomForTraffic, None, "has room on its lanes for only {value} of {limit} ambient vehicles")

// Finding and following a route.
REASON(FoundRoute, None, "has found a route")
REASON(NoLaneNearby, Metres, "has no lane within {limit} that runs its way")
REASON(NoWayToRoad, None, "finds no way to any road")
BLAME(WaitsToPullOut, None, "waits for {other} before it pulls out")
REASON(TargetOffRoad, Metres, "has no open ground at its target, and no road within {limit} of it")
REASON(TargetUnreachable, None, "has no route to its target")
REASON(RoadEnds, Metres, "stops where its road ends, {value} ahead")
REASON(NearsTarget, Metres, "slows for its target, {value} ahead")
REASON(Arrived, Metres, "has arrived, {value} from its target")
REASON(TriesAnotherWay, Seconds, "tries another way, as its exit has been full for {value}")
REASON(TargetMoved, Metres, "plans again, as its target has moved by {value}")
REASON(NoRoomAtTarget, None, "has no room to pull in at its target, which lies just beyond {other}")
REASON(WandersInstead, None, "wanders, as no road leads to its target")
REASON(RoadClosed, None, "finds its way closed beyond {other}")
REASON(TriesAgain, Seconds, "tries again after {value}")
REASON(RegionUnloaded, Metres, "stops for roads that are not loaded, {value} ahead")
REASON(RegionLoaded, None, "goes on, as the roads ahead have loaded")
REASON(Revs, None, "revs its engine, as the light is about to turn green")
REASON(BurnsOut, None, "spins its wheels before it pulls away")

// Orders for the roads.
REASON(OrderedToClose, None, "closes a road that ends at {other}")
REASON(OrderedToOpen, None, "opens a road that ends at {other}")
REASON(NoSuchRoad, None, "has no road of that id with lanes of its own")
REASON(OrderedToLoad, Seconds, "loads a region, which takes {value}")
REASON(OrderedToUnload, None, "unloads a region")

// Off the road.
REASON(NearestToTarget, Metres, "has come as near as the road goes, {value} from its target")
REASON(GoesStraight, Metres, "drives straight to its target, {value} away")
REASON(TakesPath, Metres, "takes a path of {value} off the road")
REASON(TargetCutOff, Metres, "has no way to come nearer than {value} to its target")
REASON(MakesForRoad, Metres, "makes for the road, {value} away")
REASON(TurnsRound, None, "turns round for the other side of the road")
REASON(ReachedRoad, None, "has reached the road")
REASON(KeepsToOffRoadSpeed, MetresPerSecond, "keeps to {value} off the road")

// Changing lanes and overtaking.
REASON(ChangesForRoute, None, "changes lanes for its route")
REASON(ChangesToPass, None, "changes lanes to pass {other}")
REASON(ChangesBack, None, "changes back to the outer lane")
REASON(NeedsLane, Metres, "must change lanes within {value}")
BLAME(WaitsForGap, None, "waits for {other} to leave a gap in the next lane")
REASON(NoRoomToChange, None, "has too little straight road left to leave its lane")
REASON(MissedLane, None, "plans again, as it could not change lanes")
REASON(Overtakes, None, "pulls out to pass {other}")
BLAME(WaitsToPass, None, "waits for {other} before it pulls out to pass")
BLAME(TooNarrowToPass, None, "has no room beside {other}")
BLAME(TooCloseToPass, Metres, "is too close to {other} to pull out, by {value}")
REASON(HasBackedUp, None, "has backed up to pull out round {other}")
REASON(PullsBackIn, None, "pulls back in")
REASON(KeepsToSidestepSpeed, MetresPerSecond, "keeps to {value} while it is out of its lane")
BLAME(LetsIn, Metres, "falls in {value} behind {other}, which comes from the next lane")
BLAME(WaitsForOvertaker, Metres, "leaves the road to {other}, which is overtaking")

// Avoiding.
BLAME(BrakesSharply, MetresPerSecondSquared, "brakes at {value} for {other}")
BLAME(SwervesFor, Metres, "swerves for {other}, which comes at it {value} ahead")
BLAME(KeepsBack, Metres, "keeps well back from {other}, by {value}")
REASON(BrakesForObject, Metres, "brakes for an object {value} ahead")
BLAME(Honks, None, "sounds its horn at {other}")
BLAME(Nudges, None, "edges forward against {other}")
REASON(Stuck, Seconds, "has got nowhere for {value}")

// The three-point turn and the timed actions.
REASON(FacesAway, Degrees, "has to turn by {value} with little room")
REASON(OutOfRoom, Metres, "has run out of room after {value}")
REASON(LegTimedOut, Seconds, "has gone one way for {value}")
REASON(HasRoomToTurn, None, "has room to finish its turn")
REASON(UsesPavement, None, "allows itself the pavement after {value} moves")
REASON(HeadingIsGood, Degrees, "faces its way to within {value}")
REASON(CannotTurn, None, "gives up turning after {value} moves")
REASON(OrderedToAct, Seconds, "is ordered to a timed action of {value}")
REASON(TimeIsUp, Seconds, "ends its timed action after {value}")
REASON(PinnedByManoeuvre, None, "is pinned to the real tier, as it turns or drives off the road")
REASON(PinnedByTimedAction, None, "is pinned to the real tier for a timed action")

// What limits its speed.
REASON(KeepsToLimit, MetresPerSecond, "keeps to {value}, where the limit is {limit}")
REASON(KeepsToOwnSpeed, MetresPerSecond, "keeps to its own speed of {value}")
REASON(SlowsForRoadAhead, MetresPerSecond, "keeps to {value} for a bend or a lower limit")
REASON(NearsJunction, Metres, "nears {other}, {value} ahead")
BLAME(Follows, Metres, "follows {value} behind {other}")
BLAME(WaitsBehind, Metres, "waits {value} behind {other}")
BLAME(BrakesForUnit, Metres, "brakes for {other}, who is in its way {value} ahead")
REASON(WayIsClear, None, "has a clear way")

// Junctions.
REASON(RedLight, Metres, "stops for a red light at {other}")
REASON(AmberLight, Metres, "stops for an amber light at {other}, {value} ahead")
REASON(StopSign, Metres, "must come to a stop at {other}")
REASON(ExitFull, Metres, "waits for its exit from {other}, which has {value} free of the {limit} that it needs")
BLAME(PathTaken, Metres, "waits for {other}, which has {value} to go to clear its path")
BLAME(GivesWay, Seconds, "gives way to {other}, which arrives in {value}; it needs {limit} to cross")
BLAME(WaitsItsTurn, Seconds, "lets {other} go first, which has waited {value}")
BLAME(WaitsToMerge, None, "slows to fall in behind {other} where their lanes merge")
REASON(MayEnter, None, "may enter {other}")
REASON(WaitingCycle, None, "is one of {value} vehicles that wait for each other in a ring; it waits for {other}")
REASON(Detours, None, "takes another turn at {other} to break a ring of waiting vehicles")
REASON(PushesOn, None, "enters {other} with its exit full, as the ring of waiting vehicles moves up with it")

// Stopping and the controls.
REASON(HasStopped, None, "has stopped, and holds")
REASON(PullsAway, None, "pulls away")
REASON(NoDriver, None, "takes no controls: it has no driver")
REASON(Outranked, None, "refuses controls of priority {value}: their owner has {limit}")
REASON(ControlsNotFinite, None, "refuses controls that are not numbers")

// Events.
REASON(LeftItsLane, Metres, "has lost its lane, which is {value} away")
REASON(RejoinsLane, Metres, "makes slowly for its lane, {value} away")
REASON(Recovered, None, "goes on after its collision")
BLAME(HearsSiren, Metres, "pulls over for the siren of {other}, {value} away")
REASON(SirenPassed, None, "goes on, as the siren has passed")

// Broken invariants.
REASON(RanStopLine, MetresPerSecond, "entered {other} without its leave, at {value}")
REASON(RanRedLight, MetresPerSecond, "ran a red light at {other}, at {value}")
REASON(LeftCarriageway, Metres, "has left the carriageway, {value} from its lane")
REASON(RanInto, Metres, "overlaps {other} by {value}")
