# In module mode, since the paths in Debian's config file are broken.
find_package(Bullet MODULE REQUIRED)

backlot_library(backlot_bullet .)
target_include_directories(backlot_bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(backlot_bullet PUBLIC backlot_core PRIVATE ${BULLET_LIBRARIES})
