find_package(glm REQUIRED)
find_package(Recast REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

backlot_library(backlot_navmesh .)
target_link_libraries(backlot_navmesh PUBLIC glm::glm PRIVATE Recast::Detour Recast::Recast ${XXHASH_LIBRARY})
