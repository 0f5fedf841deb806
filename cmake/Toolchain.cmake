set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Assertions stay on: a programming error should stop where it happens, also for users.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# A fused multiply-add rounds differently, so hashes would depend on the SIMD target.
add_compile_options(-ffp-contract=off -fno-math-errno)
# The same objects go into the programs and into the shared library, which exports only its C functions.
add_compile_options(-fPIC -fvisibility=hidden)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(BACKLOT_UNITY)
    # GCC 12 takes a source that a unit includes for a header, and warns of the private types in it.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
if(BACKLOT_WERROR)
    add_compile_options(-Werror)
endif()

if(BACKLOT_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
    add_compile_options(-fsanitize=${BACKLOT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${BACKLOT_SANITIZE})
endif()

find_program(BACKLOT_CCACHE ccache)
if(BACKLOT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory, checkouts in different folders share their objects.
    # It needs that sloppiness to cache what uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${BACKLOT_CCACHE}")
endif()

find_program(BACKLOT_MOLD mold)
if(BACKLOT_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
