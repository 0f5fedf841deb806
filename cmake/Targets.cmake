# Sources are found by folder, so that a new file needs no entry in any list.
function(backlot_sources_in out)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
    set(${out} ${found} PARENT_SCOPE)
endfunction()

# Compiles each folder's sources as one unit, since reading the same headers for each takes most of the time.
# Groups go by folder and not by count, so that a new file cannot make two others' private names meet.
function(backlot_join_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${BACKLOT_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(NORMAL_PATH source OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# backlot_program(NAME SOURCE...), with the sources' full paths.
function(backlot_program name)
    add_executable(${name} ${ARGN})
    backlot_join_by_folder(${name})
endfunction()

# backlot_library(NAME FOLDER...): a static library of every source under the folders.
function(backlot_library name)
    backlot_sources_in(sources ${ARGN})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    backlot_join_by_folder(${name})
endfunction()

# Keeps ThreadSanitizer out of a source, in which a library's templates would seem to race with the library.
function(backlot_shows_handovers source)
    if(BACKLOT_SANITIZE MATCHES thread)
        set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
            COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS BACKLOT_SHOWS_HANDOVERS)
    endif()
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
# here.
function(backlot_precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory>
        <optional> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
        <tl/expected.hpp> ${ARGN})
endfunction()
