# libwits, and the files by which pkg-config and CMake find it once it is installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(WIN32)
  add_library(wits_shared SHARED $<TARGET_OBJECTS:wits_app>)
  target_link_libraries(wits_shared PRIVATE wits_app)
  target_link_options(wits_shared PRIVATE -static-libgcc)
else()
  include(cmake/joined.cmake)
endif()

string(REPLACE ";" " " WITS_REQUIRES "${WITS_REQUIRES}")
list(TRANSFORM WITS_NEEDED_LIBRARIES PREPEND -l OUTPUT_VARIABLE WITS_NEEDED_FLAGS)
list(JOIN WITS_NEEDED_FLAGS " " WITS_NEEDED_FLAGS)
file(RELATIVE_PATH WITS_PC_TO_HEADERS ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wits)

# KIND is shared or static. CMake will know it as wits::TARGET, and pkg-config as MODULE.
function(wits_install_library kind target module)
  target_include_directories(wits_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/app>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(wits_${kind} PROPERTIES OUTPUT_NAME wits EXPORT_NAME ${target}
                                                LINKER_LANGUAGE C)
  install(TARGETS wits_${kind} EXPORT wits-${kind}
          LIBRARY COMPONENT library ARCHIVE COMPONENT library RUNTIME COMPONENT library)
  install(EXPORT wits-${kind} NAMESPACE wits:: DESTINATION ${package_folder} COMPONENT library)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
          COMPONENT library)
endfunction()

wits_install_library(shared wits wits)
if(TARGET wits_static)
  wits_install_library(static static wits-static)
endif()
install(FILES app/wits.h TYPE INCLUDE COMPONENT library)

configure_file(cmake/wits-config.cmake.in share/wits-config.cmake @ONLY)
write_basic_package_version_file(share/wits-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/share/wits-config.cmake
              ${PROJECT_BINARY_DIR}/share/wits-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

add_executable(example_embedded EXCLUDE_FROM_ALL examples/embedded/game.c)
target_link_libraries(example_embedded PRIVATE wits_shared m)
