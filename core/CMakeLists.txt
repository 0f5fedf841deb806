find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tl-expected REQUIRED)
find_library(GEOS_C_LIBRARY geos_c REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

# The simulation: no Qt, no importers, and none of Bullet's headers.
backlot_library(backlot_core base schema events map tasks actors spatial physics driving peds crowd world scene replay)
get_target_property(sources backlot_core SOURCES)
list(FILTER sources EXCLUDE REGEX "/physics/bullet/")
set_target_properties(backlot_core PROPERTIES SOURCES "${sources}")
target_link_libraries(backlot_core
    PUBLIC backlot_navmesh fmt::fmt glm::glm tl::expected
    PRIVATE hwy::hwy nlohmann_json::nlohmann_json SQLite::SQLite3 TBB::tbb ${GEOS_C_LIBRARY} ${XXHASH_LIBRARY}
            ${ZSTD_LIBRARY})
backlot_precompile(backlot_core)
# The crowd's loops are short and of fixed length, and gain from being unrolled.
list(FILTER sources INCLUDE REGEX "/core/crowd/")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>")
# The linker can put a test's planted bug in the place of a function only for calls from another unit.
set_source_files_properties(peds/boarding/reservations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
backlot_shows_handovers(base/workers.cpp)
backlot_embed_text(backlot_core vehicle_types "${PROJECT_SOURCE_DIR}/resources/vehicle_types.json")
backlot_embed_text(backlot_core unit_types "${PROJECT_SOURCE_DIR}/resources/unit_types.json")
backlot_embed_text(backlot_core seat_layouts "${PROJECT_SOURCE_DIR}/resources/seat_layouts.json")

add_subdirectory(physics/bullet)
target_link_libraries(backlot_core PRIVATE backlot_bullet)
