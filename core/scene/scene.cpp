#include "core/scene/scene.h"

#include "core/scene/built_in_types.h"
#include "core/scene/keys/section.h"

#include <fmt/core.h>

#include <charconv>

namespace backlot {

Scene sceneOf(AuthoredMap map) {
    Scene scene;
    scene.setup.map = std::move(map);
    scene.setup.vehicleTypes = builtInVehicleTypes();
    scene.setup.stockUnitTypes = builtInUnitTypes();
    return scene;
}

Error locate(const Scene& scene, Error error) {
    if (!error.file.empty()) {
        return error;
    }
    const std::string place = error.place;
    const std::string list = place.substr(0, place.find('['));
    const auto section = std::ranges::find_if(
        allSections(), [&](const FileSection& one) { return one.size && one.key.name == list; });
    if (section != allSections().end() && list != place) {
        std::size_t index = 0;
        const char* rest = std::from_chars(&place[list.size() + 1], place.data() + place.size(), index).ptr;
        const std::size_t inherited = scene.base ? section->size(*scene.base) : 0;
        if (index < inherited) {
            return locate(*scene.base, std::move(error));
        }
        error.place = fmt::format("{}[{}{}", list, index - inherited, rest);
    }
    error.file = scene.file.string();
    return error;
}

}  // namespace backlot
