#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"

namespace backlot::cli {

Result<Report> generateGridCommand(const Arguments& arguments) {
    return generateGrid(arguments.grid).map(sceneOf).and_then([&](const Scene& scene) {
        const AuthoredMap& map = scene.setup.map;
        return saveAsScene(scene, arguments.output).map([&] {
            return Report{{{"nodes", map.nodes.size()}, {"roads", map.roads.size()}},
                          row("Nodes", std::to_string(map.nodes.size())) +
                              row("Roads", std::to_string(map.roads.size())) +
                              row("Written to", arguments.output.string())};
        });
    });
}

}  // namespace backlot::cli
