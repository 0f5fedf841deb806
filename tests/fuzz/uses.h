#pragma once

#include "core/scene/scene.h"

// What users do with a file once it has opened. Many faults of a reader show only then.

namespace backlot::fuzz {

/// Saves it and reads it back, and compiles it. If it is small, runs it for a moment and asks about each
/// actor. Throws std::logic_error if a save cannot be read back.
Result<> useScene(const Scene& scene);

/// Opens it as the window does, seeks about, and also reads what only another build would show.
Result<> useRecording(const std::filesystem::path& file);

Result<> useCondition(std::string_view text);

}  // namespace backlot::fuzz
