#include "core/scene/condition/condition.h"
#include "tests/scene/reading.h"

namespace backlot::test {
namespace {

using namespace testing;

bool isTrue(std::string_view text) {
    const std::map<std::string, Value> values = {
        {"car/speed", 12.5},
        {"car/tier", Keyword{"dummy"}},
        {"car/route/state", Keyword{"wait_at_signal"}},
        {"car/route/limit", double{13.9F}},
        {"car/route/count", std::int64_t{16'777'217}},
        {"car/route/leader", std::string("bus_2")},
        {"car/route/follower", std::string("7")},
        {"car/controls/handbrake", true},
        {"red-team#41/x", -3.0},
        {"7/x", 1.0},
        {"my car.2/x", 2.0},
    };
    const Result<Condition> condition = parseCondition(text);
    EXPECT_TRUE(condition) << text << ": " << errorOf(condition);
    return condition && holds(*condition, [&](const ValuePath& path) {
               const auto found =
                   values.find(path.entity + "/" +
                               (path.column ? keyOf(*path.column) : path.snapshot + "/" + path.field));
               return found == values.end() ? Value() : found->second;
           });
}

void expectAll(bool truth, std::initializer_list<std::string_view> conditions) {
    for (const std::string_view text : conditions) {
        EXPECT_EQ(isTrue(text), truth) << text;
    }
}

TEST(Conditions, CompareNumbers) {
    expectAll(true, {"car.speed == 12.5", "car.speed != 12", "car.speed<13", "car.speed <= 12.5",
                     "car.speed > -1e3", "12.5 >= car.speed", "car.speed > 7.x", "car.route.limit == 13.9",
                     "car.route.count > 16777216"});
    expectAll(false, {"car.speed == 12", "car.speed != 12.5", "car.speed < 12.5", "car.speed <= 12",
                      "car.speed > 12.5", "car.speed >= 13", "car.route.limit < 13.9"});
}

TEST(Conditions, IdsMayHoldMarksDigitsAndInQuotesAnything) {
    expectAll(true, {"red-team#41.x==-3", "7.x == 1", "'my car.2'.x == 2", "car.route.follower == 7"});
}

TEST(Conditions, KeywordsIgnoreCaseAndUnderscoresButIdsDoNot) {
    expectAll(true, {"car.route.state == WaitAtSignal", "car.route.state == 'wait at signal'",
                     "car.TIER != far", "car.route.leader == bus_2", R"(car.route.leader == "bus_2")"});
    expectAll(false, {"car.route.state == wait", "car.route.leader == bus2", "car.route.leader == BUS_2",
                      "car.tier < 3"});
}

TEST(Conditions, AComparisonWithAnAbsentValueIsFalse) {
    expectAll(false, {"car.seat == 1", "car.seat != 1", "ghost.x < 1", "ghost.x == ghost.x", "car.no.such"});
    expectAll(true, {"not car.seat == 1"});
}

TEST(Conditions, NotBindsTightestAndOrLoosest) {
    expectAll(true, {"true or true and false", "not false and true", "not not true",
                     "car.controls.handbrake AND 1 < 2"});
    expectAll(false, {"(true or true) and false", "not true and false", "not (false or true)",
                      "car.controls.handbrake == false"});
}

TEST(Conditions, ErrorsNameTheColumn) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "column 1: expected a value, found the end"},
        {"car.speed", "column 10: expected ==, !=, <, <=, > or >=, found the end"},
        {"car.speed = 3", R"(column 11: expected ==, !=, <, <=, > or >=, found "=")"},
        {"é.x > 1 && é.y > 1", R"(column 9: expected "and", "or" or the end, found "&&")"},
        {"1 < car.x < 3", "column 11: "},
        {"(car.x > 1", "column 11: expected \")\""},
        {"1 < car.sped", R"(column 5: "sped" is not one of frame)"},
        {"a.b.c.d > 1", "column 1: expected a number, ID.COLUMN or ID.SNAPSHOT.FIELD"},
        {"speed > 1", "column 1: expected a path"},
        {"car.x > 1,5", "column 9: expected a number or a path"},
        {"car.id == 'a", "column 11: this quote is never closed"},
        {std::string(100'000, '('), "column 66: nested more than 64 deep"},
    };
    for (const auto& [text, error] : cases) {
        EXPECT_THAT(errorOf(parseCondition(text)), StartsWith(error));
    }
}

}  // namespace
}  // namespace backlot::test
