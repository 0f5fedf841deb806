#include "core/world/task_list.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/by_hand.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/manoeuvres/approach.h"
#include "core/driving/manoeuvres/drop_off.h"
#include "core/driving/manoeuvres/park.h"
#include "core/driving/manoeuvres/pull_over.h"
#include "core/driving/manoeuvres/shunt.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/manoeuvres/three_point_turn.h"
#include "core/driving/manoeuvres/timed_action.h"
#include "core/driving/reactions/heed_siren.h"
#include "core/driving/reactions/recover.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/path_follower.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/tactics/back_and_forth.h"
#include "core/driving/tactics/block.h"
#include "core/driving/tactics/brake_across.h"
#include "core/driving/tactics/cruise_in_front.h"
#include "core/driving/tactics/follow.h"
#include "core/driving/tactics/police.h"
#include "core/driving/tactics/pull_alongside.h"
#include "core/driving/tactics/pursue.h"
#include "core/driving/tactics/ram.h"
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
        &PathFollower::kTask, &ThreePointTurn::kTask, &TimedAction::kTask,   &Shunt::kTask,
        &PullOver::kTask,     &DropOff::kTask,        &Park::kTask,          &Approach::kTask,
        &Follow::kTask,       &Pursue::kTask,         &Ram::kTask,           &PullAlongside::kTask,
        &Block::kTask,        &CruiseInFront::kTask,  &BrakeAcross::kTask,   &BackAndForth::kTask,
        &Police::kTask,       &Walk::kTask,           &Flinch::kTask,        &Enter::kTask,
        &Exit::kTask,         &DoorApproach::kTask,   &OpenDoor::kTask,      &Climb::kTask,
        &CloseDoor::kTask,    &GrabDoor::kTask,
    };
    return kTasks;
}

}  // namespace backlot
