pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

file(GLOB builtins CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kb/*.clp ${PROJECT_SOURCE_DIR}/ontology/*.clp)
list(TRANSFORM builtins PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE builtin_paths)
add_custom_command(
  OUTPUT builtins.c
  COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${builtins}"
          -DOUTPUT=builtins.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${builtin_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding kb/ and ontology/"
  VERBATIM)

wits_folder(wits_app wits_runtime wits_brain wits_body wits_space wits_sandbox PkgConfig::YAML)
target_link_libraries(wits_app PUBLIC wits_directory wits_protocol)
target_sources(wits_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtins.c)

add_subdirectory(deploy)
add_subdirectory(cli)
