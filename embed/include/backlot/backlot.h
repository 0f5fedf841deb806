/* Backlot's simulation, for a game to embed. The manual's page on embedding shows it in use.

   Metres, seconds and kilograms; x is east, y north and z up. Text is UTF-8. One thread uses a run at a time,
   and runs share nothing. Later versions add functions, and members at the end of the options and the
   physics step; they change nothing that is here. */

#ifndef BACKLOT_BACKLOT_H
#define BACKLOT_BACKLOT_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BACKLOT_BUILDING)
#define BACKLOT_API __declspec(dllexport)
#elif defined(_WIN32)
#define BACKLOT_API __declspec(dllimport)
#else
#define BACKLOT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define BACKLOT_FRAMES_PER_SECOND 30

/* What the functions that can fail return. After a failure backlot_error says why. */
#define BACKLOT_OK 0
#define BACKLOT_FAILED 1

#define BACKLOT_VEHICLE 1
#define BACKLOT_TRAILER 2
#define BACKLOT_PED 3
#define BACKLOT_UNIT 4

typedef struct backlot_run backlot_run;

/* Names an entity for a whole run, and is never reused. 0 is none. */
typedef uint64_t backlot_id;

typedef struct backlot_pose {
    backlot_id id;
    backlot_id vehicle; /* That a ped sits in, or that tows a trailer. */
    double position[3]; /* The centre of its footprint, on the surface beneath it. */
    double heading;     /* Degrees anticlockwise from east. */
    double speed;       /* Negative in reverse. */
    double length;
    double width;
    int32_t kind; /* BACKLOT_VEHICLE and so on. */
    int32_t seat; /* 0 is the driver's, and -1 none. */
} backlot_pose;

/* A box that moves. Its own axes are x ahead, y left and z up. */
typedef struct backlot_motion {
    double position[3]; /* Of its centre. */
    float axes[3][3];   /* Its own x, y and z, as unit vectors. */
    float velocity[3];
    float spin[3];     /* Radians a second. */
    int32_t on_ground; /* 0 while its wheels touch nothing. */
} backlot_motion;

/* A vehicle or a trailer of the real tier. */
typedef struct backlot_body {
    backlot_id id;
    backlot_id towed_by;   /* A trailer comes right after its tractor. */
    backlot_motion motion; /* The only member that a game writes. */

    float size[3];     /* Length, width and height of the box. */
    float ride_height; /* Of its centre above the ground, at rest. */
    float front_axle;  /* These four lie so far ahead of the centre. */
    float rear_axle;
    float tow_point; /* Where a trailer hangs on it. */
    float coupling;  /* Where it hangs on what tows it. */
    float mass;
    float acceleration; /* That its driver expects of full throttle, */
    float deceleration; /* and of full brake. */
    float lock;         /* Degrees by which the front wheels turn at full steer. */

    float steer;    /* From -1 to 1; positive is to the left. */
    float throttle; /* From 0 to 1. */
    float brake;
    int32_t handbrake;
    int32_t reverse;
} backlot_body;

/* A vehicle of another tier, which bodies can strike and cannot move. */
typedef struct backlot_obstacle {
    backlot_id id;
    backlot_motion motion;
    float size[3];
} backlot_obstacle;

typedef struct backlot_contact {
    backlot_id first;  /* A body. */
    backlot_id second; /* A body, an obstacle, or 0 for the level. */
    double point[3];
    float normal[3]; /* The way that the first was pushed. */
    float impulse;   /* Newton-seconds. */
} backlot_contact;

/* One frame of physics. Bodies come and go as vehicles change tier, and an order may move one. */
typedef struct backlot_physics_step {
    double seconds;
    backlot_body* bodies;
    size_t body_count;
    const backlot_obstacle* obstacles;
    size_t obstacle_count;
    backlot_contact* contacts; /* For the game to fill in, as far as there is room. */
    size_t contact_room;
    size_t contact_count;
} backlot_physics_step;

/* Moves every body. It is called within backlot_step, on its thread, in each frame that has a body. Of this
   run's functions it may call only backlot_name and backlot_find. */
typedef void (*backlot_physics)(void* game, backlot_physics_step* step);

/* Zero it, and set its size. */
typedef struct backlot_options {
    size_t size;              /* sizeof(backlot_options) */
    int32_t threads;          /* 0 for one on each core. It changes no result. */
    backlot_physics physics;  /* Null for Bullet. */
    void* game;               /* Is handed to `physics`. */
    const char* cache_folder; /* For baked navmesh tiles; null to keep none. */
} backlot_options;

/* Such as "0.1.0". */
BACKLOT_API const char* backlot_version(void);

/* Opens a scene file, or the scene of a recording, at frame 0. `options` may be null. On failure it returns
   null, and writes one line into `error`, as far as there is room. */
BACKLOT_API backlot_run* backlot_load(const char* file, const backlot_options* options, char* error,
                                      size_t error_room);
/* Also finishes its recording. Null is ignored. */
BACKLOT_API void backlot_close(backlot_run* run);

/* Why the latest call that failed did so. With a null run every call fails, or gives nothing. */
BACKLOT_API const char* backlot_error(const backlot_run* run);

/* Advances by one frame. It does so too if it fails because the recording cannot be written, which then ends,
   or because the game's physics gave something impossible, for which Bullet then stands in. */
BACKLOT_API int backlot_step(backlot_run* run);
BACKLOT_API int32_t backlot_frame(const backlot_run* run);
/* Of all the state of this frame, as backlot-cli prints it. */
BACKLOT_API uint64_t backlot_hash(const backlot_run* run);

/* Gives an order, which acts in the next step. It is an item of a scene's script, with no time:
   {"actor": "car", "do": "go_to", "target": [120, 0]} */
BACKLOT_API int backlot_order(backlot_run* run, const char* json);

/* Of every vehicle, trailer, ped and unit. They last until the next step. */
BACKLOT_API const backlot_pose* backlot_poses(backlot_run* run, size_t* count);
/* 0 if nothing has that name. */
BACKLOT_API backlot_id backlot_find(const backlot_run* run, const char* name);
/* The text of these two lasts until the next call of the same function, and is empty for an unknown id. */
BACKLOT_API const char* backlot_name(backlot_run* run, backlot_id id);
/* What an entity is doing and why, as a sentence. */
BACKLOT_API const char* backlot_status(backlot_run* run, backlot_id id);

/* Records from this frame on into a .blrec file, with all that the game's physics answers. Null ends it. */
BACKLOT_API int backlot_record(backlot_run* run, const char* file);

#ifdef __cplusplus
}
#endif

#endif
