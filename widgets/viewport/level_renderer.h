#pragma once

#include "core/base/error.h"
#include "widgets/geometry/camera.h"
#include "widgets/geometry/mesh.h"

#include <memory>

namespace backlot::ui {

/// A rendered view in main memory, row by row from the top.
struct Picture {
    std::vector<Colour> colours;
    std::vector<std::uint32_t> depths;  ///< As Canvas takes them.
};

/// Whether to multisample. In software it would triple the cost of each draft.
enum class Multisampling : std::uint8_t { OnHardware, Always };

/// Draws meshes with OpenGL 3.3 into a framebuffer of its own, and reads it back. Under software OpenGL
/// that is several times faster than a QOpenGLWidget.
class LevelRenderer {
public:
    /// Fails, with the cause, where there is no OpenGL 3.3.
    static Result<std::unique_ptr<LevelRenderer>> create(Multisampling mode = Multisampling::OnHardware);
    virtual ~LevelRenderer() = default;

    /// Meshes stay uploaded for as long as each call names them. `jitter` shifts the view, in pixels.
    /// The depths are read only where it is zero. `absentBuildings` is sorted.
    virtual void render(std::span<const std::shared_ptr<const Mesh>> meshes, const Projector& view,
                        Vec2 jitter, Picture& picture, LayerSet hidden,
                        std::span<const std::int32_t> absentBuildings) = 0;
};

}  // namespace backlot::ui
