#include "app/cli/commands.h"
#include "app/cli/option_values.h"
#include "app/cli/version.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "navmesh/settings.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace backlot::cli {
namespace {

constexpr int kMaxThreads = 1024;

/// Declares an option whose text goes to `take`, which may throw BadOption.
CLI::Option* option(CLI::App& command, const std::string& name, const std::string& value,
                    const std::string& help, const std::function<void(std::string_view)>& take) {
    const auto takeOrName = [name, take](const std::string& text) {
        try {
            take(text);
        } catch (const BadOption& bad) {
            throw CLI::ValidationError(name, bad.what());
        }
    };
    return command.add_option_function<std::string>(name, takeOrName, help)->type_name(value);
}

template <class Target, class Read>
auto into(Target& target, Read read) {
    return [&target, read](std::string_view text) { target = read(text); };
}

auto wholeFrom(int least, int most) {
    return [=](std::string_view text) { return static_cast<int>(readWhole(text, least, most)); };
}

auto numberFrom(double least, double most) {
    return [=](std::string_view text) { return readNumber(text, least, most); };
}

template <class Enum>
Enum readWord(std::string_view text) {
    const std::optional<Enum> word = enumFromKey<Enum>(text);
    return word ? *word : throw BadOption("expected " + listOfChoices(keysOf<Enum>()));
}

/// Parts may be counted from 0 or from 1, as job arrays differ in that: N/N is 0/N.
explore::Shard readShard(std::string_view text) {
    constexpr int kMostShards = 100'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        throw BadOption("expected I/N, such as 1/4");
    }
    const int of = wholeFrom(1, kMostShards)(text.substr(slash + 1));
    return {wholeFrom(0, of)(text.substr(0, slash)) % of, of};
}

class Grammar {
public:
    explicit Grammar(Invocation& invocation) : invocation_(invocation), args_(invocation.arguments) {
        app_.set_version_flag("--version", versionText(), "Print the version and exit");
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 fine; 1 an expectation or invariant failed, or a map has errors; 2 bad "
                    "input or usage.");
        app_.get_formatter()->column_width(34);
        addJson(app_);

        withFile("info", "Describe a scene or map", infoCommand);
        addImport(withFile("import", "Turn a map or a recording into a scene file", importCommand));
        addExport(withFile("export", "Write the level, navmesh, lanes or roads for another program",
                           exportCommand));
        addGenerate();
        withFile("check", "List a map's problems", checkCommand)
            .add_flag("--fix", args_.fix, "Apply each problem's fix, and save the scene");
        add(app_, "schema", "Print the scene file's JSON Schema", schemaCommand);
        addPath(withFile("path", "Find a walker's path over the navmesh", pathCommand));
        CLI::App& navmesh = withFile("navmesh", "Say why a point has navmesh, or none", whyNoNavmeshCommand);
        option(navmesh, "--at", "X,Y[,Z]", "The point", into(args_.from, readPlace))->required();
        addAgent(navmesh);
        addRun(withRun("run", "Run a scene and judge its expectations", runCommand));
        addInspect(withRun("inspect", "Show the state at one frame", inspectCommand));
        CLI::App& events = withRun("events", "List what happens in a run, and why", eventsCommand);
        addSeconds(events, "How long to run; by default 30, or 10 past the last order or deadline");
        addEntity(events, "List only this entity's events");
        addSoak(withFile("soak", "Run traffic on maps for long, and judge it", soakCommand));
        addQuestions();
        addRecordingCommands();
        addExplore();
    }

    Result<> parse(int argc, const char* const* argv) {
        try {
            checkCommandName(argc, argv);
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& stop) {
            invocation_.command = nullptr;
            if (stop.get_exit_code() != 0) {
                return failure({}, std::string(stop.what()) + " (see --help)");
            }
            std::ostringstream text;
            app_.exit(stop, text, text);
            invocation_.message = text.str();
            return {};
        }
        if (!invocation_.command) {
            return failure({}, "expected a command: " + listOfChoices(commandNames()) + " (see --help)");
        }
        return {};
    }

private:
    std::vector<std::string> commandNames() const {
        std::vector<std::string> names;
        for (const CLI::App* command : app_.get_subcommands({})) {
            names.push_back(command->get_name());
        }
        return names;
    }

    void checkCommandName(int argc, const char* const* argv) const {
        const std::vector<std::string> names = commandNames();
        if (argc > 1 && argv[1][0] != '-' && std::ranges::find(names, argv[1]) == names.end()) {
            throw CLI::ValidationError(inQuotes(argv[1]) + " is not a command of this version, which has " +
                                       listOfChoices(names) + didYouMean(argv[1], names));
        }
    }

    void addJson(CLI::App& command) {
        command.add_flag_callback(
            "--json", [this] { args_.json = true; }, "Print one JSON object");
    }

    CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help,
                  CommandFunction function) {
        CLI::App& command = *parent.add_subcommand(name, help);
        command.callback([this, function] { invocation_.command = function; });
        addJson(command);
        return command;
    }

    CLI::App& withFile(const std::string& name, const std::string& help, CommandFunction function) {
        CLI::App& command = add(app_, name, help, function);
        option(command, "FILE", "", "A file that ends in " + listOfChoices(openableExtensions()),
               into(args_.file, readPath))
            ->required();
        const std::string group = "Importing";
        command.add_flag("--service-roads", args_.import.serviceRoads, "Also import service roads")
            ->group(group);
        option(command, "--drive-on", "right|left", "The side that traffic keeps to",
               into(args_.import.driveOn, readSide))
            ->group(group);
        option(command, "--crop", "W,S,E,N", "Import only this box, in degrees of longitude and latitude",
               into(args_.import.crop, readCrop))
            ->group(group);
        return command;
    }

    CLI::App& withRun(const std::string& name, const std::string& help, CommandFunction function) {
        CLI::App& command = withFile(name, help, function);
        const auto readSeed = [](std::string_view text) { return readWhole(text, 0, UINT64_MAX); };
        for (CLI::Option* added : {
                 option(command, "--traffic", "N", "Ambient vehicles, in place of the scene's count",
                        into(args_.traffic, wholeFrom(0, kMaxTraffic))),
                 option(command, "--crowd", "N", "Add a crowd that walks to the focus",
                        into(args_.crowd, wholeFrom(0, kMaxUnits))),
                 option(command, "--seed", "N", "In place of the scene's seed", into(args_.seed, readSeed)),
                 option(command, "--threads", "N", "By default, or with 0, one for each core",
                        into(args_.engine.threads, wholeFrom(0, kMaxThreads))),
                 option(command, "--simd", "best|scalar|NAME", "The crowd's instruction set",
                        into(args_.engine.simd, readSimd)),
                 option(command, "--tier", "real|dummy|far|auto",
                        "The tier of every unpinned vehicle, whatever the budget",
                        into(args_.tier, readTier)),
                 option(command, "--adapter", "bullet|null|game", "What moves real vehicles",
                        into(args_.adapter, readAdapter)),
             }) {
            added->group("Shaping the run");
        }
        return command;
    }

    void addOutput(CLI::App& command, const char* value = "SCENE",
                   const char* help = "The scene file to write") {
        option(command, "-o,--output", value, help, into(args_.output, readPath))->required();
    }

    CLI::Option* addRepeated(CLI::App& command, const char* name, const char* value,
                             const std::string& help) {
        return command.add_option(name, args_.texts, help + "; it can be repeated")
            ->type_name(value)
            ->allow_extra_args(false);
    }

    void addImport(CLI::App& import) {
        addOutput(import);
        CLI::Option* expect = addRepeated(import, "--expect", "CONDITION", "Add an expectation");
        option(import, "--by", "S", "Their deadline; by default the end of the run",
               into(args_.by, numberFrom(0, kMaxSeconds)))
            ->needs(expect);
    }

    void addExport(CLI::App& command) {
        std::string formats = "The file to write, whose ending picks the format:";
        for (const ExportFormat& format : exportFormats()) {
            formats += "\n" + std::string(format.ending) + ": " + std::string(format.name);
        }
        addOutput(command, "OUT", formats.c_str());
        option(command, "--engine", "godot|unity|unreal",
               "Whose axes and unit to use; by default Backlot's own", into(args_.target, readWord<Engine>));
        addProfile(command);
    }

    void addQuestions() {
        const char* const howLong = "How long to run; by default as `events` does, or a whole recording";
        CLI::App& why = withRun("why", "Follow an entity's reasons down to the root cause", whyCommand);
        option(why, "--frame", "N", "30 frames make a second", into(args_.frame, readFrame))->required();
        addEntity(why, "Whom to ask about")->required();
        option(why, "--about", "doing|tier|seam", "What to ask of a vehicle; default doing",
               into(args_.topic, readWord<WhyTopic>));

        CLI::App& find = withRun("find", "Run to a breakpoint, forwards or backwards", findCommand);
        addRepeated(find, "--when", "TEXT", "A condition, or a kind of event or a reason, and perhaps an id")
            ->required();
        option(find, "--frame", "N", "Where to start; by default the start, or backwards the end",
               into(args_.frame, readFrame));
        find.add_flag("--backwards", args_.backwards, "Find when it last held");
        addSeconds(find, howLong);

        CLI::App& plot = withRun("plot", "Write numbers for each frame", plotCommand);
        addRepeated(plot, "--value", "PATH", "Such as car.speed")->required();
        addOutput(plot, "OUT.csv", "The file to write");
        addSeconds(plot, howLong);

        CLI::App& timeline =
            withRun("timeline", "Write the spans of tasks, tiers and seats", timelineCommand);
        addRepeated(timeline, "--entity", "ID", "By default the scene's own vehicles and peds");
        addOutput(timeline, "OUT.csv|OUT.json", "CSV, or a Chrome trace");
        addSeconds(timeline, howLong);
    }

    void addRecordingCommands() {
        withRun("verify", "Run a recording afresh, and compare each frame", verifyCommand);

        CLI::App& diff = withRun("diff", "Find where two runs first differ", diffCommand);
        option(diff, "OTHER", "", "Another such file", [this](std::string_view text) {
            args_.moreFiles = {readPath(text)};
        })->required();
        addSeconds(diff, "How far to compare; by default as far as a recording goes, or as `events` runs");

        CLI::App& cut = withRun("cut", "Write a span of a run as a recording", cutCommand);
        option(cut, "--from", "FRAME", "Its first frame", into(args_.firstFrame, readFrame))->required();
        option(cut, "--to", "FRAME", "Its last", into(args_.lastFrame, readFrame))->required();
        addOutput(cut, "OUT.blrec", "The file to write");
    }

    void addExplore() {
        CLI::App& explore = withRun("explore", "Sweep a scene for failures, and shrink them", exploreCommand);
        addOutput(explore, "DIR", "The folder for the results and the shrunk scenes");
        option(explore, "--shard", "I/N", "Run only part I of N", into(args_.shard, readShard));
        option(explore, "--seeds", "N", "Besides the scene's own; default 4",
               into(args_.sweep.seeds, wholeFrom(0, 100'000)));
        option(explore, "--poses", "N",
               "Starting poses of each vehicle with a manoeuvre or a tactic; default 8",
               into(args_.sweep.poses, wholeFrom(0, 100'000)));
        option(explore, "--every", "K", "Inject faults on each Kth frame; default 1",
               into(args_.sweep.every, wholeFrom(1, 100'000)));
        explore.add_flag("--cross", args_.sweep.cross, "Inject them into every variant too");
        addSeconds(explore, "How long a run without a fault lasts; by default as `events` does");

        CLI::App& merge = add(app_, "merge", "Join the results of explore's shards", mergeCommand);
        merge.add_option("DIR", args_.moreFiles, "The shards' folders")->type_name("")->required();
        addOutput(merge, "DIR", "The folder for the whole result; it may be one of them");
    }

    CLI::Option* addSeconds(CLI::App& command, const std::string& help) {
        return option(command, "--seconds", "S", help, into(args_.seconds, numberFrom(0, kMaxSeconds)));
    }

    CLI::Option* addEntity(CLI::App& command, const std::string& help) {
        return option(command, "--entity", "ID", help, [this](std::string_view id) { args_.entity = id; });
    }

    void addGenerate() {
        CLI::App& generate = *app_.add_subcommand("generate", "Write a made-up map as a scene file");
        generate.require_subcommand(1);
        CLI::App& grid = add(generate, "grid", "A square of signalled junctions", generateGridCommand);
        const auto anyCount = wholeFrom(0, std::numeric_limits<int>::max());
        option(grid, "--size", "N", "Junctions along each side; default 5", into(args_.grid.size, anyCount));
        option(grid, "--spacing", "M", "Metres between them; default 200",
               into(args_.grid.spacing, numberFrom(0, kMaxExtent)));
        option(grid, "--lanes", "L", "Lanes each way; default 1", into(args_.grid.lanes, anyCount));
        addOutput(grid);
    }

    void addPath(CLI::App& path) {
        option(path, "--from", "X,Y[,Z]", "The start", into(args_.from, readPlace))->required();
        option(path, "--to", "X,Y[,Z]", "The goal", into(args_.to, readPlace))->required();
        addAgent(path);
    }

    void addAgent(CLI::App& command) {
        CLI::Option* radius =
            option(command, "--radius", "R", "A walker's radius in metres; by default the ped profile's, 0.3",
                   into(args_.radius, numberFrom(0, nav::kLargestRadius)));
        addProfile(command)->excludes(radius);
    }

    CLI::Option* addProfile(CLI::App& command) {
        return option(command, "--profile", "ped|vehicle|large", "One of the scene's navmesh profiles",
                      into(args_.profile, readWord<NavProfile>));
    }

    void addRun(CLI::App& run) {
        addSeconds(run, "How long to run")->required();
        option(run, "--junit", "OUT.xml", "Write the verdicts as JUnit XML", into(args_.junit, readPath));
        CLI::Option* trace =
            option(run, "--trace", "OUT.csv", "Write every entity's pose", into(args_.trace, readPath));
        option(run, "--trace-every", "K", "Trace each Kth frame; default 1",
               into(args_.traceEvery, wholeFrom(1, frameAt(kMaxSeconds))))
            ->needs(trace);
        option(run, "--trace-from", "FRAME", "The first frame to trace; default 0",
               into(args_.traceFrom, readFrame))
            ->needs(trace);
        option(run, "--save-state", "OUT", "Save the last frame", into(args_.saveState, readPath));
        option(run, "--load-state", "IN", "Go on from a saved frame, for S more seconds",
               into(args_.loadState, readPath));

        option(run, "--record", "OUT.blrec", "Record the run as it goes", into(args_.record, readPath))
            ->excludes("--load-state");
    }

    void addSoak(CLI::App& soak) {
        soak.add_option("MORE", args_.moreFiles, "More such files")->type_name("");
        addSeconds(soak, "How long each run lasts; default 900");
        option(soak, "--density", "N", "Vehicles for each lane-km; default 8",
               into(args_.density, numberFrom(0, 100)));
        option(soak, "--tiers", "T1,T2,...", "A run for each; default auto,dummy,far",
               into(args_.tiers, readTiers));
        option(soak, "--seeds", "N", "A run for each of so many; default 3",
               into(args_.seeds, wholeFrom(1, 1000)));
        option(soak, "--seed", "N", "The first of them; default 1",
               into(args_.seed, [](std::string_view text) { return readWhole(text, 0, UINT64_MAX); }));
        option(soak, "--threads", "N", "Runs at once; by default, or with 0, one for each core",
               into(args_.engine.threads, wholeFrom(0, kMaxThreads)));
    }

    void addInspect(CLI::App& inspect) {
        option(inspect, "--frame", "N", "30 frames make a second", into(args_.frame, readFrame))->required();
        addEntity(inspect, "A vehicle, unit, crowd or junction; by default the world as a whole");
        option(inspect, "--via", "F1,F2,...", "Seek to these frames first", into(args_.via, readFrames));
    }

    Invocation& invocation_;
    Arguments& args_;
    CLI::App app_{"Backlot without a window: import maps, run scenes, and ask what happened.", "backlot-cli"};
};

}  // namespace

Result<Invocation> parseArguments(int argc, const char* const* argv) {
    Invocation invocation;
    return Grammar(invocation).parse(argc, argv).map([&] { return std::move(invocation); });
}

}  // namespace backlot::cli
