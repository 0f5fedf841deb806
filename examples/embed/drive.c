/* A game in miniature: it steps a scene with physics of its own, and records the run.

   drive SCENE OUT.blrec [SECONDS [ORDER]] */

#include <backlot/backlot.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double kRadiansPerDegree = 0.017453292519943295;

static double heading_of(const backlot_body* body) {
    return atan2((double)body->motion.axes[0][1], (double)body->motion.axes[0][0]);
}

/* Moves a body so that its point `ahead` metres before the centre is at (x, y). */
static void put(backlot_body* body, double x, double y, double ahead, double heading, double seconds) {
    backlot_motion* motion = &body->motion;
    const float c = (float)cos(heading);
    const float s = (float)sin(heading);
    const double turn = remainder(heading - heading_of(body), 360 * kRadiansPerDegree);
    const double at[2] = {x - ahead * c, y - ahead * s};
    *motion = (backlot_motion){.position = {at[0], at[1], motion->position[2]},
                               .axes = {{c, s, 0}, {-s, c, 0}, {0, 0, 1}},
                               .velocity = {(float)((at[0] - motion->position[0]) / seconds),
                                            (float)((at[1] - motion->position[1]) / seconds), 0},
                               .spin = {0, 0, (float)(turn / seconds)},
                               .on_ground = 1};
}

/* A bicycle on flat ground, which strikes nothing. */
static void drive(backlot_body* body, double seconds) {
    const backlot_motion* motion = &body->motion;
    const double before = heading_of(body);
    const double slowing = (body->handbrake ? 1 : body->brake) * body->deceleration * seconds;
    double speed = motion->velocity[0] * cos(before) + motion->velocity[1] * sin(before);
    speed += (body->reverse ? -1 : 1) * body->throttle * body->acceleration * seconds;
    speed = copysign(fmax(fabs(speed) - slowing, 0), speed);

    const double step = speed * seconds;
    const double turn =
        step * tan(body->steer * body->lock * kRadiansPerDegree) / (body->front_axle - body->rear_axle);
    put(body, motion->position[0] + body->rear_axle * cos(before) + step * cos(before + turn / 2),
        motion->position[1] + body->rear_axle * sin(before) + step * sin(before + turn / 2), body->rear_axle,
        before + turn, seconds);
}

/* A trailer's axle trails the point that it hangs on. */
static void tow(backlot_body* trailer, const backlot_body* tractor, double seconds) {
    const backlot_motion* own = &trailer->motion;
    const double x = tractor->motion.position[0] + tractor->tow_point * tractor->motion.axes[0][0];
    const double y = tractor->motion.position[1] + tractor->tow_point * tractor->motion.axes[0][1];
    const double heading = atan2(y - own->position[1] - trailer->rear_axle * own->axes[0][1],
                                 x - own->position[0] - trailer->rear_axle * own->axes[0][0]);
    put(trailer, x, y, trailer->coupling, heading, seconds);
}

static void step_physics(void* game, backlot_physics_step* step) {
    for (size_t i = 0; i < step->body_count; ++i) {
        if (step->bodies[i].towed_by != 0) {
            tow(&step->bodies[i], &step->bodies[i - 1], step->seconds);
        } else {
            drive(&step->bodies[i], step->seconds);
        }
    }
    *(size_t*)game += step->body_count;
}

static void print_vehicles(backlot_run* run) {
    size_t count = 0;
    const backlot_pose* poses = backlot_poses(run, &count);
    for (size_t i = 0; i < count && i < 5 && poses[i].kind == BACKLOT_VEHICLE; ++i) {
        printf("(%.1f, %.1f) %s\n", poses[i].position[0], poses[i].position[1],
               backlot_status(run, poses[i].id));
    }
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fputs("usage: drive SCENE OUT.blrec [SECONDS [ORDER]]\n", stderr);
        return 2;
    }
    size_t moves = 0;
    const backlot_options options = {.size = sizeof options, .physics = step_physics, .game = &moves};
    char error[512];
    backlot_run* run = backlot_load(argv[1], &options, error, sizeof error);
    if (run == NULL) {
        fprintf(stderr, "error: %s\n", error);
        return 2;
    }

    const double seconds = argc > 3 ? strtod(argv[3], NULL) : 20;
    int status = backlot_record(run, argv[2]);
    if (status == BACKLOT_OK && argc > 4) {
        status = backlot_order(run, argv[4]);
    }
    while (status == BACKLOT_OK && backlot_frame(run) < seconds * BACKLOT_FRAMES_PER_SECOND) {
        status = backlot_step(run);
    }
    if (status == BACKLOT_OK) {
        status = backlot_record(run, NULL);
    }

    if (status == BACKLOT_OK) {
        print_vehicles(run);
        printf("%zu moves; frame %" PRId32 " has the hash %016" PRIx64 "\n", moves, backlot_frame(run),
               backlot_hash(run));
    } else {
        fprintf(stderr, "error: %s\n", backlot_error(run));
    }
    backlot_close(run);
    return status;
}
