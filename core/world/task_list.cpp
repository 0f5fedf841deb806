#include "core/world/task_list.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/by_hand.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/manoeuvres/three_point_turn.h"
#include "core/driving/manoeuvres/timed_action.h"
#include "core/driving/reactions/heed_siren.h"
#include "core/driving/reactions/recover.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/path_follower.h"
#include "core/driving/route/route_owner.h"
#include "core/peds/boarding/actions/climb.h"
#include "core/peds/boarding/actions/close_door.h"
#include "core/peds/boarding/actions/door_approach.h"
#include "core/peds/boarding/actions/enter.h"
#include "core/peds/boarding/actions/exit.h"
#include "core/peds/boarding/actions/grab_door.h"
#include "core/peds/boarding/actions/open_door.h"
#include "core/peds/walking/flinch.h"
#include "core/peds/walking/walk.h"

namespace backlot {

TaskList allTasks() {
    // Those of vehicles, then from Walk on those of peds.
    static constexpr std::array kTasks{
        &RouteOwner::kTask,   &Avoidance::kTask,      &ControlWriter::kTask, &GoTo::kTask,
        &Stop::kTask,         &ByHand::kTask,         &Recover::kTask,       &HeedSiren::kTask,
        &PathFollower::kTask, &ThreePointTurn::kTask, &TimedAction::kTask,   &Walk::kTask,
        &Flinch::kTask,       &Enter::kTask,          &Exit::kTask,          &DoorApproach::kTask,
        &OpenDoor::kTask,     &Climb::kTask,          &CloseDoor::kTask,     &GrabDoor::kTask,
    };
    return kTasks;
}

}  // namespace backlot
