# What is installed besides the command and the library, and the Debian package of it all.
include(GNUInstallDirs)

# wits_describes_itself(FILE FOLDER ARGUMENT...) installs what the command prints for the arguments.
function(wits_describes_itself file folder)
  set(made ${PROJECT_BINARY_DIR}/share/${file})
  add_custom_command(
    OUTPUT ${made}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share
    COMMAND wits ${ARGN} > ${made}
    DEPENDS wits
    VERBATIM)
  add_custom_target(wits_share_${file} ALL DEPENDS ${made})
  install(FILES ${made} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(share ${CMAKE_INSTALL_DATADIR})
  wits_describes_itself(wits.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  wits_describes_itself(wits ${share}/bash-completion/completions completion bash)
  wits_describes_itself(_wits ${share}/zsh/site-functions completion zsh)
  wits_describes_itself(wits.fish ${share}/fish/vendor_completions.d completion fish)
endif()

# share/wits is laid out as the source is, so the paths in the docs and the examples hold there too.
# It gets none of what running them leaves behind.
function(wits_install_data folder)
  install(
    DIRECTORY ${ARGN}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/wits/${folder}
    REGEX "/(\\.(gitignore|godot|import|mypy_cache)|__pycache__|bin|obj|saves|secrets)$" EXCLUDE
    REGEX "\\.db(-wal|-shm)?$" EXCLUDE
    REGEX "(\\.sh|/(for_godot3|panda3d/foragers|village/play)\\.py)$"
    PERMISSIONS OWNER_WRITE OWNER_READ GROUP_READ WORLD_READ
                OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)
endfunction()

wits_install_data(. docker docs examples kb ontology)
wits_install_data(editors editors/vim editors/vscode)
wits_install_data(bridge bridge/adapters)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/wits)

# The command and the library contain CLIPS.
file(READ LICENSE licence)
file(WRITE ${PROJECT_BINARY_DIR}/share/copyright
     "${licence}\nWits contains CLIPS 6.30, which its authors have put in the public domain.\n")
install(FILES ${PROJECT_BINARY_DIR}/share/copyright TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Wits authors <wits@example.org>"
    CACHE STRING "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runtime for the minds of game characters")
set(CPACK_PACKAGE_DESCRIPTION
    "A mind is a CLIPS rule file of beliefs, goals and plans. Wits runs thousands
of them, in one process or across machines, with their bodies in any game
engine. This package has the command, the library with its header, the
adapters for engines, the examples and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Not recommended, since apt would install those and Debian would start the server.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "prosody, docker-compose, pkgconf, python3")
get_property(CPACK_WITS_LATE_LIBRARIES GLOBAL PROPERTY WITS_LATE_LIBRARIES)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian/depends.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian/policy.cmake)
include(CPack)
