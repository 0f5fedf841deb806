#include "core/world/inspect.h"
#include "embed/hosted_run.h"

#include <bit>
#include <cstring>

using namespace backlot;

struct backlot_run {
    embed::HostedRun hosted;
    std::string error;
    std::string name;
    std::string status;
    std::vector<backlot_pose> poses;
    Frame posed = -1;       ///< The frame that they are of.
    bool changing = false;  ///< A call that changes it is under way, and may be in the game's physics.
};

namespace {

/// No exception may reach a caller in C.
template <class Work>
int attempt(std::string& error, const Work& work) noexcept {
    try {
        const Result<> done = work();
        error = done ? error : done.error().text();
        return done ? BACKLOT_OK : BACKLOT_FAILED;
    } catch (const std::exception& exception) {
        error = exception.what();
        return BACKLOT_FAILED;
    }
}

template <class Work>
int change(backlot_run* run, const Work& work) {
    if (run == nullptr) {
        return BACKLOT_FAILED;
    }
    if (std::exchange(run->changing, true)) {
        run->error = "a run cannot be changed from within its physics";
        return BACKLOT_FAILED;
    }
    const int status = attempt(run->error, work);
    run->changing = false;
    return status;
}

std::int32_t kindOf(EntityId id) {
    switch (id.kind()) {
    case EntityKind::Vehicle:
        return BACKLOT_VEHICLE;
    case EntityKind::Trailer:
        return BACKLOT_TRAILER;
    case EntityKind::Ped:
        return BACKLOT_PED;
    default:
        return BACKLOT_UNIT;
    }
}

const char* textOf(backlot_run* run, std::string backlot_run::*text,
                   const std::function<std::string()>& make) {
    if (run == nullptr) {
        return "";
    }
    (run->*text).clear();
    attempt(run->error, [&] {
        run->*text = make();
        return Result<>();
    });
    return (run->*text).c_str();
}

/// Empty unless it is an id that this scene could have given out. For some others it throws.
std::string knownName(const Assets& assets, EntityId id) {
    const std::string name = id ? assets.nameOf(id) : "";
    return assets.idOf(name) == id ? name : "";
}

}  // namespace

const char* backlot_version() {
    return BACKLOT_VERSION;
}

backlot_run* backlot_load(const char* file, const backlot_options* options, char* error, size_t error_room) {
    backlot_run* run = nullptr;
    std::string cause;
    attempt(cause, [&]() -> Result<> {
        if (file == nullptr || (options != nullptr && options->size < sizeof options->size)) {
            return failure("backlot_load",
                           file == nullptr ? "it needs a file" : "the options need their size");
        }
        backlot_options own{};
        if (options != nullptr) {
            std::memcpy(&own, options, std::min(options->size, sizeof own));
        }
        return embed::HostedRun::load(embed::pathOf(file), own).map([&](embed::HostedRun&& hosted) {
            run = new backlot_run{std::move(hosted)};
        });
    });
    if (error != nullptr && error_room > 0) {
        error[cause.copy(error, error_room - 1)] = '\0';
    }
    return run;
}

void backlot_close(backlot_run* run) {
    if (run != nullptr) {
        backlot_record(run, nullptr);
    }
    delete run;
}

const char* backlot_error(const backlot_run* run) {
    return run != nullptr ? run->error.c_str() : "there is no run; backlot_load gives its own error";
}

int backlot_step(backlot_run* run) {
    return change(run, [&] { return run->hosted.step(); });
}

int32_t backlot_frame(const backlot_run* run) {
    return run != nullptr ? run->hosted.world().frame : 0;
}

uint64_t backlot_hash(const backlot_run* run) {
    return run != nullptr ? hashOf(run->hosted.world()) : 0;
}

int backlot_order(backlot_run* run, const char* json) {
    return change(run, [&] { return run->hosted.order(json != nullptr ? json : ""); });
}

const backlot_pose* backlot_poses(backlot_run* run, size_t* count) {
    if (run != nullptr && !run->changing &&
        std::exchange(run->posed, backlot_frame(run)) != backlot_frame(run)) {
        run->poses.clear();
        attempt(run->error, [&] {
            for (const Pose& pose : posesIn(run->hosted.assets(), run->hosted.world())) {
                run->poses.push_back({pose.id.bits(),
                                      pose.vehicle.bits(),
                                      {pose.position.x, pose.position.y, pose.position.z},
                                      headingOf(pose.forward),
                                      pose.speed,
                                      pose.length,
                                      pose.width,
                                      kindOf(pose.id),
                                      pose.seat});
            }
            return Result<>();
        });
    }
    if (count != nullptr) {
        *count = run != nullptr ? run->poses.size() : 0;
    }
    return run != nullptr ? run->poses.data() : nullptr;
}

backlot_id backlot_find(const backlot_run* run, const char* name) {
    return run != nullptr && name != nullptr ? run->hosted.assets().idOf(name).value_or(EntityId()).bits()
                                             : 0;
}

const char* backlot_name(backlot_run* run, backlot_id id) {
    return textOf(run, &backlot_run::name,
                  [&] { return knownName(run->hosted.assets(), std::bit_cast<EntityId>(id)); });
}

const char* backlot_status(backlot_run* run, backlot_id id) {
    return textOf(run, &backlot_run::status, [&] {
        const Assets& assets = run->hosted.assets();
        const auto entity = std::bit_cast<EntityId>(id);
        return knownName(assets, entity).empty() ? "" : statusOf(assets, run->hosted.world(), entity);
    });
}

int backlot_record(backlot_run* run, const char* file) {
    return change(run, [&] {
        return file != nullptr ? run->hosted.startRecording(embed::pathOf(file)) : run->hosted.endRecording();
    });
}
