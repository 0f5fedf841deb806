#pragma once

#include "core/formats/export.h"
#include "core/formats/open.h"
#include "core/replay/explore/explorer.h"
#include "core/replay/why.h"
#include "core/scene/grid.h"
#include "core/world/simulation.h"

namespace backlot::cli {

/// Everything that the command line can say. Each command reads its own part.
struct Arguments {
    std::filesystem::path file;
    std::filesystem::path output;
    bool json = false;
    ImportOptions import;
    Engine target = Engine::Backlot;  ///< Of an export.
    GridOptions grid;

    // What shapes a run.
    std::optional<int> traffic;
    std::optional<int> crowd;
    std::optional<std::uint64_t> seed;
    std::optional<TierChoice> tier;
    std::optional<AdapterKind> adapter;
    EngineOptions engine;

    std::optional<double> seconds;
    std::filesystem::path trace;
    Frame traceEvery = 1;
    Frame traceFrom = 0;
    std::filesystem::path junit;
    std::filesystem::path saveState;
    std::filesystem::path loadState;

    // Of a soak.
    std::vector<std::filesystem::path> moreFiles;
    std::vector<TierChoice> tiers{TierChoice::Auto, TierChoice::Dummy, TierChoice::Far};
    int seeds = 3;
    double density = 8;  ///< Vehicles a lane-km.

    std::optional<Frame> frame;
    std::vector<Frame> via;
    std::optional<std::string> entity;

    Place from;
    Place to;
    std::optional<double> radius;  ///< m
    NavProfile profile = NavProfile::Ped;

    bool fix = false;

    // Of the debugger's commands.
    std::filesystem::path record;
    WhyTopic topic = WhyTopic::Doing;
    std::vector<std::string>
        texts;  ///< Of the option that a command repeats: --when, --value, --entity or --expect.
    bool backwards = false;
    std::optional<double> by;  ///< s
    Frame firstFrame = 0;
    std::optional<Frame> lastFrame;
    explore::Sweep sweep;
    explore::Shard shard;
};

/// What a command has to say. Only the form that the arguments ask for need be filled in.
struct Report {
    Json::Object json;
    std::string text;
    bool failed = false;  ///< An expectation or an invariant.
};

using CommandFunction = Result<Report> (*)(const Arguments&);

struct Invocation {
    CommandFunction command = nullptr;  ///< Null if only `message` is to be printed.
    Arguments arguments;
    std::string message;  ///< The help or the version.
};

Result<Invocation> parseArguments(int argc, const char* const* argv);

}  // namespace backlot::cli
