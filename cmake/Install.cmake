include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/backlot")
install(TARGETS backlot_embed EXPORT backlot INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY embed/include/backlot TYPE INCLUDE)
# The library's own dependencies are private, so its targets are all that find_package needs.
install(EXPORT backlot NAMESPACE backlot:: FILE backlotConfig.cmake DESTINATION "${config_folder}")
write_basic_package_version_file(backlotConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/backlotConfigVersion.cmake" DESTINATION "${config_folder}")

# The window looks for the samples here, from where it runs.
install(DIRECTORY samples examples DESTINATION share/backlot)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
if(BACKLOT_TOOLS)
    install(TARGETS backlot-cli)
endif()
if(BACKLOT_WINDOW)
    install(TARGETS backlot)
    install(FILES resources/desktop/backlot.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
    install(FILES resources/desktop/backlot.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
    install(FILES resources/icons/backlot.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
    # Qt loads these as it runs, so no link names them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, qt6-qpa-plugins, libgl1-mesa-dri, fonts-dejavu-core")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Backlot project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Authoring and debugging of open-world game AI")
set(CPACK_PACKAGE_DESCRIPTION "Backlot simulates traffic, peds and crowds on drawn or imported maps. Any frame
of a run can be revisited exactly, with the reason for each decision.

This package has the window, the command line, and the library for games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PROJECT_IS_TOP_LEVEL)
    include(CPack)
endif()
