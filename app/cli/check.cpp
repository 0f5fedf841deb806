#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "core/editing/problems/problems.h"
#include "core/editing/scene_store.h"
#include "core/scene/scene_file.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

using edit::Problem;

Result<std::vector<Problem>> problemsOf(const Scene& scene, const Arguments& arguments) {
    Scene copy = scene;
    return compileAssetsOf(copy, arguments).map([&](const std::shared_ptr<const Assets>& assets) {
        return edit::findProblems(scene, *assets, Progress());
    });
}

/// One fix may cure or cause other problems, so each round applies only those that share no item.
Result<std::size_t> fixAll(edit::Document& document, const Arguments& arguments) {
    constexpr int kMostRounds = 8;
    std::size_t fixed = 0;
    for (int round = 0; round < kMostRounds; ++round) {
        const Result<std::vector<Problem>> problems = problemsOf(document.scene(), arguments);
        if (!problems) {
            return failure(problems.error());
        }
        edit::Selection touched;
        const Result<bool> changed = document.edit("Fix", [&](Scene& scene) {
            for (const Problem& problem : *problems) {
                if (problem.fix && std::ranges::none_of(problem.items, [&](const auto& item) {
                        return touched.contains(item);
                    })) {
                    problem.fix(scene);
                    touched.insert(problem.items.begin(), problem.items.end());
                    ++fixed;
                }
            }
        });
        if (!changed || !*changed) {
            return changed.map([&](bool) { return fixed; });
        }
    }
    return fixed;
}

Result<std::size_t> fixAndSave(edit::Document& document, edit::SceneStore& store,
                               const Arguments& arguments) {
    const std::string file = arguments.file.string();
    if (!store.canSaveInPlace()) {
        return failure(Error{file, "--fix", "only a scene can be changed; import this file first"});
    }
    if (store.hasComments()) {
        return failure(Error{file, "--fix", "a save would drop this file's comments"});
    }
    return fixAll(document, arguments).and_then([&](std::size_t fixed) {
        return store.save(document, arguments.file).map([&](bool) { return fixed; });
    });
}

Report reportOf(const std::vector<Problem>& problems) {
    Report report;
    Json::Array list;
    std::array<std::size_t, 3> counts{};
    for (const Problem& problem : problems) {
        Json::Object entry{
            {"rule", problem.rule},
            {"severity", keyOf(problem.severity)},
            {"at", Json::Array{rounded(problem.at.x), rounded(problem.at.y), rounded(problem.at.z)}},
            {"message", problem.message}};
        if (problem.fix) {
            entry.emplace_back("fix", problem.fixName);
        }
        list.emplace_back(std::move(entry));
        report.text += fmt::format("{} at ({:.1f}, {:.1f}): {} [{}]\n", keyOf(problem.severity), problem.at.x,
                                   problem.at.y, problem.message, problem.rule);
        ++counts.at(static_cast<std::size_t>(problem.severity));
    }
    report.json.emplace_back("problems", std::move(list));
    report.text += problems.empty() ? "No problems.\n"
                                    : fmt::format("Errors: {}. Warnings: {}. Notes: {}.\n", counts[0],
                                                  counts[1], counts[2]);
    report.failed = counts[0] > 0;
    return report;
}

}  // namespace

Result<Report> checkCommand(const Arguments& arguments) {
    edit::SceneStore store(arguments.file);
    Result<Scene> scene = openScene(arguments);
    if (!scene) {
        return failure(scene.error());
    }
    edit::Document document(std::make_shared<const Scene>(std::move(*scene)));
    const Result<std::size_t> fixed =
        arguments.fix ? fixAndSave(document, store, arguments) : Result<std::size_t>(0);
    return fixed.and_then([&](std::size_t) { return problemsOf(document.scene(), arguments); })
        .map([&](const std::vector<Problem>& problems) {
            printWarnings(document.scene());
            Report report = reportOf(problems);
            if (arguments.fix) {
                report.json.emplace_back("fixed", *fixed);
                report.text += fmt::format("Fixes applied: {}.\n", *fixed);
            }
            return report;
        });
}

Result<Report> schemaCommand(const Arguments& /*arguments*/) {
    const std::string text = sceneSchema();
    return Report{std::get<Json::Object>(parseJson(text)->value), text};
}

}  // namespace backlot::cli
