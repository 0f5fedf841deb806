#include "tests/fuzz/readers.h"

#include "core/formats/open.h"
#include "core/replay/recording/recorder.h"
#include "tests/fuzz/uses.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"

namespace backlot::fuzz {
namespace {

using Inputs = std::vector<std::string>;
using recording::Database;

Inputs contentsOfAll(std::initializer_list<const char*> files) {
    Inputs inputs;
    for (const char* file : files) {
        inputs.push_back(test::contentsOf(test::sourceDir() / file));
    }
    return inputs;
}

/// The window and the command line both show a runtime_error as a refusal.
Result<> refusingTheIntricate(const std::function<Result<>()>& work) {
    try {
        return work();
    } catch (const std::runtime_error& tooIntricate) {
        return failure({}, tooIntricate.what());
    }
}

Result<> openAs(std::string_view name, std::string_view bytes) {
    const test::TempDir folder;
    Progress progress;
    return refusingTheIntricate(
        [&] { return openFile(folder.write(name, bytes), {}, progress).and_then(useScene); });
}

const std::string& soundRecording() {
    static const std::string bytes = [] {
        constexpr Frame kLast = 40;
        const test::TempDir folder;
        Progress progress;
        Player player = test::orThrow(Player::open(
            test::compiled(test::setupOf(test::sourceDir() / "tests/fuzz/inputs/street.scene.json")), {{1}},
            progress));
        player.seek(kLast);
        const Result<> saved = saveSpan(player.run(), 0, kLast, {}, {}, folder / "a.blrec", progress);
        return saved ? test::contentsOf(folder / "a.blrec") : throw std::logic_error(saved.error().text());
    }();
    return bytes;
}

/// Checksums would stop every change to a recording at the door. So an input is one of these, unpacked, after
/// a byte that says which.
struct Blob {
    const char* table;
    const char* column;
    const char* row;
};

constexpr std::array kBlobs{
    Blob{"parts", "data", "name = 'scene'"},  Blob{"parts", "data", "name = 'vocabulary'"},
    Blob{"parts", "data", "name = 'layout'"}, Blob{"slices", "hashes", "last = 30"},
    Blob{"slices", "commands", "last = 30"},  Blob{"slices", "events", "last = 30"},
    Blob{"slices", "actors", "last = 40"},    Blob{"slices", "units", "last = 0"},
    Blob{"slices", "keyframe", "last = 30"}};

Inputs blobsOfRecording() {
    const test::TempDir folder;
    const Database file =
        test::orThrow(Database::open(folder.write("a.blrec", soundRecording()), Database::Mode::Read));
    Inputs inputs;
    for (const Blob& blob : kBlobs) {
        const std::string sql = fmt::format("SELECT {} FROM {} WHERE {}", blob.column, blob.table, blob.row);
        const std::size_t index = inputs.size();
        const Result<> read = file.query(sql.c_str(), {}, [&](const Database::Row& row) {
            inputs.emplace_back(1, static_cast<char>(index)) +=
                recording::textOf(recording::unpacked(row.bytes(0)).value());
            return false;
        });
        if (!read || inputs.size() == index) {
            throw std::logic_error("nothing comes of " + sql);
        }
    }
    return inputs;
}

Result<> openWithBlob(std::string_view input) {
    if (input.empty()) {
        return failure({}, "no blob is named");
    }
    const Blob& blob = kBlobs.at(static_cast<unsigned char>(input[0]) % kBlobs.size());
    const std::string sql = fmt::format("UPDATE {} SET {} = ? WHERE {}", blob.table, blob.column, blob.row);
    const test::TempDir folder;
    const std::filesystem::path file = folder.write("a.blrec", soundRecording());
    return Database::open(file, Database::Mode::Write)
        .and_then([&](Database database) {
            return database.execute("PRAGMA synchronous = OFF").and_then([&] {
                return database.query(sql.c_str(), {recording::packed(recording::bytesOf(input.substr(1)))});
            });
        })
        .and_then([&] { return refusingTheIntricate([&] { return useRecording(file); }); });
}

constexpr std::array kReaders{
    Reader{"scene",
           [] {
               return contentsOfAll({"tests/fuzz/inputs/street.scene.json",
                                     "samples/junction-kinds.scene.json", "samples/orders.scene.json",
                                     "samples/parking-bays.scene.json", "samples/seam-faults.scene.json",
                                     "samples/dispatch.scene.json"});
           },
           [](std::string_view bytes) { return openAs("a.scene.json", bytes); }},
    Reader{"condition",
           [] {
               return Inputs{"car.speed < 15 and not (car.tier == far or walker.seat >= 0)",
                             "car.controls.brake > 0.5 or red#3.x != car.x", "collision car",
                             "rejected_intent", "\"car#driver\".vehicle == car"};
           },
           useCondition},
    Reader{"opendrive",
           [] {
               return contentsOfAll({"samples/import-opendrive.xodr", "tests/fuzz/inputs/curves.xodr"});
           },
           [](std::string_view bytes) { return openAs("a.xodr", bytes); }},
    Reader{"sumo", [] { return contentsOfAll({"samples/import-sumo.net.xml"}); },
           [](std::string_view bytes) { return openAs("a.net.xml", bytes); }},
    Reader{"osm", [] { return contentsOfAll({"tests/fuzz/inputs/tags.osm"}); },
           [](std::string_view bytes) { return openAs("a.osm", bytes); }},
    Reader{"recording", blobsOfRecording, openWithBlob},
    Reader{"database", [] { return Inputs{soundRecording()}; },
           [](std::string_view bytes) {
               const test::TempDir folder;
               return refusingTheIntricate([&] { return useRecording(folder.write("a.blrec", bytes)); });
           }},
};

}  // namespace

std::span<const Reader> readers() {
    return kReaders;
}

const Reader& readerNamed(std::string_view name) {
    const auto* found = std::ranges::find(kReaders, name, &Reader::name);
    return found != kReaders.end() ? *found
                                   : throw std::out_of_range("no reader is named " + std::string(name));
}

}  // namespace backlot::fuzz
