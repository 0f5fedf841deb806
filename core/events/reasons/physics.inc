// Reasons of the tiers and of the physics seam.

// Why a vehicle is in its tier.
REASON(NearFocus, Metres, "becomes real, {value} from the focus and so within {limit}")
REASON(LeftRealRing, Metres, "becomes a dummy, {value} from the focus and so beyond {limit}")
REASON(InDummyRing, Metres, "becomes a dummy, {value} from the focus and so within {limit}")
REASON(FarFromFocus, Metres, "becomes far, {value} from the focus and so beyond {limit}")
REASON(OverBudget, None, "goes down a tier, as nearer vehicles fill the budget of {limit}")
REASON(TierForced, None, "takes the tier that the run sets for every unpinned vehicle")
REASON(PinnedByUser, None, "is pinned to the real tier by an order")
REASON(PinnedByWheel, None, "is pinned to the real tier, as a person drives it")
REASON(PinnedOffRoute, None, "is pinned to the real tier until it has reached its lane")
REASON(PinnedByCollision, None, "is pinned to the real tier after a collision")
BLAME(PinnedNearContact, None, "is pinned to the real tier, as it may touch {other}")
REASON(Unpinned, None, "is no longer pinned by an order")

// The seam's summary.
REASON(IntentAccepted, None, "has a ready request, and physics has its intent")
REASON(RequestLacksHandle, None, "gets no physics intent: its request names no valid vehicle")
REASON(RequestLacksSource, None, "gets no physics intent: nobody owns its controls")
REASON(HandlingMissing, None, "cannot be driven: its handling is missing")
REASON(HandlingNotReady, None, "cannot be driven: its handling has no mass")
REASON(PreviewNeverRan, None, "gets no physics intent: its preview has not been updated yet")
REASON(NullAdapterUnavailable, None, "holds still: the null adapter has no physics")
REASON(AdapterRejected, None, "gets no physics intent: the scripted adapter rejects its request")
REASON(AdapterBlocked, None, "holds still: the scripted adapter is blocked")
REASON(AdapterLate, None, "gets no physics intent: the scripted adapter's answer is late")
REASON(IntentForAnother, None, "gets no physics intent: the adapter answered for another vehicle")
REASON(IntentOutlivesRequest, None, "still drives on an old intent, though its request is no longer ready")

// The three copies.
REASON(RequestLags, None, "has a stale request, {value} updates behind its preview; the adapter allows {limit}")
REASON(RequestDiffers, None, "has a request that differs from its preview at the same update")
REASON(IntentLags, None, "has a stale intent, {value} updates behind its request; the adapter allows {limit}")
REASON(IntentDiffers, None, "has an intent that differs from its request at the same update")
REASON(CopiesAgree, None, "has no stale copy of its preview any more")

// Collisions.
REASON(StruckVehicle, MetresPerSecond, "collides with {other}, which changes its speed by {value}")
REASON(StruckLevel, MetresPerSecond, "collides with the level, which changes its speed by {value}")

BLAME(PushesVehicle, None, "gets nowhere: it is pushing against {other}")
REASON(PushesLevel, None, "gets nowhere: it is pushing against the level")
REASON(TooSteep, None, "gets nowhere: the slope is {value}%, and its traction climbs {limit}%")
REASON(Overturned, None, "gets nowhere: it has overturned")

// Orders.
REASON(HandlingSet, None, "takes new handling")
REASON(HandlingCleared, None, "has its handling cleared")
REASON(MassRefused, Kilograms, "refuses a mass of {value}: it must be from 0 to {limit}")
REASON(TractionRefused, None, "refuses a traction of {value}: it must be from 0 to {limit}")
REASON(BrakeForceRefused, None, "refuses a brake force of {value}: it must be from 0 to {limit}")
REASON(LockRefused, Degrees, "refuses a lock of {value}: it must be from 0 to {limit}")
REASON(FaultInjected, Seconds, "has a fault injected into its seam, for {value}")
REASON(FocusMoved, Metres, "has its focus moved by {value}")
REASON(FocusFollows, None, "has its focus follow {other}")
REASON(UsesBullet, None, "uses the Bullet adapter")
REASON(UsesGameAdapter, None, "uses the game's physics")
REASON(GameIsSilent, None, "has no answer from the game's physics, so Bullet stands in")
REASON(UsesNullAdapter, None, "uses the null adapter")
