#include "core/base/random.h"
#include "core/base/workers.h"
#include "core/events/event_log.h"
#include "core/schema/snapshot.h"
#include "core/schema/tables.h"

#include <gmock/gmock.h>

namespace backlot {
namespace {

NAMED_ENUM(Mood, Calm, VeryCross)

struct Sample {
    Vec2 at{0};
    float topSpeed = 0;
    Mood mood = Mood::Calm;
    bool awake = false;
    std::array<std::byte, 2> padding{};
    static const RecordType kType;
};

constexpr Field kFields[] = {
    FIELD(Sample, at, Unit::Metres, "Place"),
    FIELD(Sample, topSpeed, Unit::MetresPerSecond, "Speed"),
    FIELD(Sample, mood, "Mood"),
    FIELD(Sample, awake, "Awake"),
    PADDING(Sample, padding),
};
DESCRIBE_RECORD(Sample, kFields);
static_assert(!coversEveryByte<Sample>(std::span(kFields).first(4)));

template <class Row>
Tables tablesOf(std::vector<Row>& rows) {
    Tables tables;
    tables.add("samples", rows);
    return tables;
}

TEST(Fields, ASnapshotShowsEachFieldButNoPadding) {
    Snapshot snapshot;
    snapshot.addFields(Sample{{1, 2}, 3.5F, Mood::VeryCross, true});
    ASSERT_EQ(snapshot.entries.size(), 4);
    EXPECT_EQ(snapshot.find("at")->value, Value(std::vector<double>{1, 2}));
    EXPECT_EQ(snapshot.find("top_speed")->value, Value(3.5));
    EXPECT_EQ(snapshot.find("top_speed")->unit, Unit::MetresPerSecond);
    EXPECT_EQ(snapshot.find("mood")->value, Value(Keyword{"very_cross"}));
    EXPECT_EQ(snapshot.find("awake")->value, Value(true));
}

TEST(Fields, EveryByteCountsInTheHash) {
    std::vector<Sample> rows(3);
    const Tables tables = tablesOf(rows);
    const Hash plain = hashTables(tables);
    for (std::byte& byte : tables.all()[0].bytes) {
        byte = std::byte{1};
        EXPECT_NE(hashTables(tables), plain);
        byte = std::byte{0};
    }
    EXPECT_EQ(hashTables(tables), plain);
}

TEST(Fields, ASaveOfOtherRecordsIsRefusedAndChangesNothing) {
    std::vector<Sample> rows(3);
    std::vector<double> others{7};
    EXPECT_FALSE(loadTables(tablesOf(others), saveTables(tablesOf(rows))));
    EXPECT_THAT(others, testing::ElementsAre(7));
}

TEST(Events, ACopyOfTheLogIsUnmovedByWhatHappensToTheOriginal) {
    EventLog log;
    for (Frame frame = 0; frame < 1500; ++frame) {
        log.append(std::vector<Event>(2, {.frame = frame}));
    }
    const EventLog copy = log;
    log.dropAfter(599);
    log.append(std::vector<Event>(2000, {.frame = 600}));
    EXPECT_EQ(log.countThrough(599), 1200);
    EXPECT_EQ(log.size(), 3200);
    EXPECT_EQ(copy.size(), 3000);
    EXPECT_EQ(copy[2001].frame, 1000);
}

TEST(Events, EveryReasonMakesASentence) {
    const auto name = [](EntityId) { return "bus"; };
    EXPECT_EQ(phraseOf({Why::WaitsBehind, {EntityKind::Vehicle, 0, 1}, 1.9}, name), "waits 1.9 m behind bus");
    for (std::size_t reason = 0; reason < keysOf<Why>().size(); ++reason) {
        EXPECT_THAT(phraseOf({static_cast<Why>(reason)}, name), testing::MatchesRegex("[^{}]+"));
    }
}

TEST(Random, DependsOnEachPartOfItsKeyAndNothingElse) {
    const EntityId car(EntityKind::Vehicle, 0, 1);
    const std::uint64_t drawn = Random(1, car, 2, "turn").next();
    EXPECT_EQ(Random(1, car, 2, "turn").next(), drawn);
    EXPECT_NE(Random(2, car, 2, "turn").next(), drawn);
    EXPECT_NE(Random(1, {}, 2, "turn").next(), drawn);
    EXPECT_NE(Random(1, car, 3, "turn").next(), drawn);
    EXPECT_NE(Random(1, car, 2, "spawn").next(), drawn);
}

TEST(Workers, ChunksAreTheSameForEveryThreadCount) {
    for (const int threads : {1, 3}) {
        std::vector<std::size_t> ends(4);
        Workers(threads).forChunks(100, 30,
                                   [&](std::size_t begin, std::size_t end) { ends[begin / 30] += end; });
        EXPECT_THAT(ends, testing::ElementsAre(30, 60, 90, 100));
    }
}

}  // namespace
}  // namespace backlot
