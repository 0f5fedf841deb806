# Sources are found by folder, so that a new file needs no entry in any list.
function(backlot_sources_in out)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
    set(${out} ${found} PARENT_SCOPE)
endfunction()

# backlot_library(NAME FOLDER...): a static library of every source under the folders.
function(backlot_library name)
    backlot_sources_in(sources ${ARGN})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
endfunction()

# Compiles a text file into the target as `#include "embedded/NAME.inc"`, one string literal.
function(backlot_embed_text target name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc"
         CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    target_include_directories(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated")
endfunction()

# Precompiles the headers that nearly every source reads, and any others given. Only libraries' headers belong
# here. The linter runs without them, so a source that relies on this for an include still fails.
function(backlot_precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory>
        <optional> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
        <tl/expected.hpp> ${ARGN})
endfunction()
