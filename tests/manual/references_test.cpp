// Holds the manual's references to the tables that they describe.

#include "core/events/reason.h"
#include "core/scene/scene_file.h"
#include "navmesh/settings.h"
#include "tests/cli/cli.h"

#include <fmt/core.h>

#include <set>

namespace backlot::test {
namespace {

namespace fs = std::filesystem;

/// Each piece of `text` that comes after `before` and ends at one of `ends`.
Words piecesOf(const std::string& text, const std::string& before, const char* ends) {
    Words pieces;
    for (std::size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
        at += before.size();
        pieces.push_back(text.substr(at, text.find_first_of(ends, at) - at));
    }
    return pieces;
}

void expectGenerated(const char* page, const std::string& text) {
    if (std::getenv("BACKLOT_WRITE_DOCS")) {
        std::ofstream(sourceDir() / page) << text;
    }
    EXPECT_TRUE(contentsOf(sourceDir() / page) == text)
        << page << " is out of date; run: BACKLOT_WRITE_DOCS=1 ./run test -R Reference";
}

/// A comment in a file of reasons heads the rows after it.
std::string reasonsIn(const std::string& file) {
    std::string text;
    bool inTable = false;
    for (const std::string& line : linesOf(contentsOf(sourceDir() / file))) {
        const std::size_t open = line.find('(');
        if (line.starts_with("// ")) {
            text += text.empty() ? "\n## " + line.substr(3, line.find_first_of(".:") - 3) + "\n"
                                 : "\n**" + line.substr(3) + "**\n";
            inTable = false;
        } else if (line.starts_with("REASON(") || line.starts_with("BLAME(")) {
            const std::size_t quote = line.find('"') + 1;
            text += std::exchange(inTable, true) ? "" : "\n| Key | Sentence |\n|---|---|\n";
            text += fmt::format("| `{}` | {}{} |\n", toKey(line.substr(open + 1, line.find(',') - open - 1)),
                                line.substr(quote, line.rfind('"') - quote), line[0] == 'B' ? " →" : "");
        }
    }
    return text;
}

TEST(Reference, ListsEveryReason) {
    std::string text = R"(# Reasons

Every event and every link of [a why chain](debugger.md) has one of these. The key is its `reason` in JSON, and works as a
breakpoint. The sentence follows the entity's name. After an arrow, the other party is the cause, and the chain goes on to it.
This page is generated from `core/events/reasons/`.
)";
    for (const std::string& file :
         piecesOf(contentsOf(sourceDir() / "core/events/reasons/all.inc"), "#include \"", "\"")) {
        text += reasonsIn(file);
    }
    for (const std::string& key : keysOf<Why>()) {
        EXPECT_TRUE(key == "none" || text.find("| `" + key + "` |") != std::string::npos) << key;
    }
    expectGenerated("docs/reasons.md", text);
}

TEST(Reference, ListsEveryNavmeshSetting) {
    std::string text = R"(# Navmesh settings

Each [profile](navmesh.md#profiles) takes these keys. This page is generated from `navmesh/settings.cpp`.

| Key | Range | For `ped` | Meaning |
|---|---|---|---|
)";
    const nav::Settings ped = nav::walkerProfile(0.3);
    for (const nav::Setting& setting : nav::settingTable()) {
        text += fmt::format("| `{}` | {}–{}{}{} | {:.3g} | {} |\n", setting.key, setting.least, setting.most,
                            setting.unit.empty() ? "" : " ", setting.unit, ped.*setting.value, setting.help);
    }
    expectGenerated("docs/navmesh-settings.md", text);
}

TEST(Reference, ShowsTheWholeCInterface) {
    std::string header = contentsOf(sourceDir() / "embed/include/backlot/backlot.h");
    const std::size_t first = header.find("#define BACKLOT_FRAMES_PER_SECOND");
    const std::string preface = header.substr(0, header.find("#ifndef"));
    header = header.substr(first, header.rfind("\n#ifdef __cplusplus") - first);
    expectGenerated(
        "docs/c-api.md",
        "# The C interface\n\n[Embedding](embedding.md) shows it in use. This page is generated from "
        "`backlot/backlot.h`.\n\n```c\n" +
            preface + header + "```\n");
}

using ReferenceOfCommands = Cli;

TEST_F(ReferenceOfCommands, HasEveryCommandAndOption) {
    const std::string page = contentsOf(sourceDir() / "docs/command-line.md");
    const std::string help = cli("--help").out;
    const Words commands = piecesOf(help.substr(help.find("Subcommands:")), "\n  ", " ");
    EXPECT_GT(commands.size(), 15);
    for (const std::string& command : commands) {
        EXPECT_NE(page.find("| `" + command), std::string::npos) << command;
        const std::string own = cli(command + (command == "generate" ? " grid --help" : " --help")).out;
        for (const std::string& option : piecesOf(own, "\n  --", " \n")) {
            EXPECT_NE(page.find("--" + option), std::string::npos) << command << " --" << option;
        }
    }
}

void addKeysOf(const Json& schema, std::set<std::string>& keys) {
    for (const auto& [key, value] : schema.as<Json::Object>() ? *schema.as<Json::Object>() : Json::Object()) {
        for (const auto& member : key == "properties" ? *value.as<Json::Object>() : Json::Object()) {
            keys.insert(member.first);
        }
        addKeysOf(value, keys);
    }
    for (const Json& item : schema.as<Json::Array>() ? *schema.as<Json::Array>() : Json::Array()) {
        addKeysOf(item, keys);
    }
}

TEST(Reference, HasEveryKeyOfAScene) {
    std::string manual;
    for (const char* page :
         {"scene-file", "navmesh", "navmesh-settings", "driving", "crowd", "missions", "boarding", "tiers"}) {
        manual += contentsOf(sourceDir() / "docs" / (std::string(page) + ".md"));
    }
    std::set<std::string> keys;
    addKeysOf(*parseJson(sceneSchema()), keys);
    EXPECT_GT(keys.size(), 100);
    for (const std::string& key : keys) {
        EXPECT_TRUE(manual.find('`' + key + '`') != std::string::npos ||
                    manual.find('"' + key + '"') != std::string::npos)
            << key;
    }
}

bool hasHeading(const fs::path& page, std::string_view anchor) {
    return std::ranges::any_of(piecesOf(contentsOf(page), "# ", "\n"), [&](const std::string& heading) {
        std::string own;
        for (const unsigned char c : heading) {
            own.append(std::isalnum(c) != 0 || c == ' ' || c == '-' || c == '_' ? 1 : 0,
                       c == ' ' ? '-' : static_cast<char>(std::tolower(c)));
        }
        return own == anchor;
    });
}

TEST(Reference, EveryLinkLeadsSomewhere) {
    std::vector<fs::path> pages{sourceDir() / "README.md", sourceDir() / "samples/README.md"};
    std::ranges::copy(fs::directory_iterator(sourceDir() / "docs"), std::back_inserter(pages));
    std::erase_if(pages, [](const fs::path& page) { return page.extension() != ".md"; });
    for (const fs::path& page : pages) {
        for (const std::string& link : piecesOf(contentsOf(page), "](", ")")) {
            const std::size_t hash = link.find('#');
            const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            EXPECT_TRUE(
                link.starts_with("https:") ||
                (hash == std::string::npos ? fs::exists(target) : hasHeading(target, link.substr(hash + 1))))
                << page << ": " << link;
        }
    }
}

}  // namespace
}  // namespace backlot::test
