#pragma once

#include "widgets/editing/editing.h"

namespace backlot::ui {

/// Reads a mesh on another thread, shows its size, and adds it if the user accepts. One that is the ground
/// keeps its file's coordinates; any other stands on `at`.
void askToAddMesh(QWidget& window, Editing& editing, const std::filesystem::path& file, Vec3 at,
                  std::function<void()> onAdded);

/// Reads the files of the scene's meshes again. Where each stands, and all else in the scene, is kept.
void reimportMeshes(QWidget& window, Editing& editing);

void askForMeshFile(QWidget& window, const std::filesystem::path& folder,
                    std::function<void(std::filesystem::path)> onFile);

}  // namespace backlot::ui
