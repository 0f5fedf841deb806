find_package(assimp REQUIRED)
find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(GEOGRAPHIC_LIBRARY NAMES GeographicLib Geographic REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)

# Importers and exporters, apart from the simulation so that a game can embed it without their libraries.
backlot_library(backlot_formats .)
target_include_directories(backlot_formats SYSTEM PRIVATE "${OSMIUM_INCLUDE_DIR}")
target_link_libraries(backlot_formats
    PUBLIC backlot_core
    PRIVATE assimp::assimp BZip2::BZip2 EXPAT::EXPAT PNG::PNG pugixml::pugixml Threads::Threads ZLIB::ZLIB
            ${GEOGRAPHIC_LIBRARY})
if(BACKLOT_SANITIZE)
    target_compile_options(backlot_formats PRIVATE "-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/sanitizer-ignores.txt")
endif()
backlot_precompile(backlot_formats)
