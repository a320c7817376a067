pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

# wits_embed(TARGET NAME HEADER PATTERN...) builds the text files that match, from the root, into
# the target as the table NAMEs and its length NAME_count, which the header declares.
function(wits_embed target name header)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT ${name}s.c
    COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${files}" -DNAME=${name}
            -DHEADER=${header} -DOUTPUT=${name}s.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}s.c)
endfunction()

wits_folder(wits_app wits_runtime wits_brain wits_body wits_space wits_sandbox PkgConfig::YAML)
target_link_libraries(wits_app PUBLIC wits_directory wits_protocol)
wits_embed(wits_app builtin_file app/builtins.h kb/*.clp kb/*.proto ontology/*.clp)

if(NOT WIN32)
  add_subdirectory(deploy)
  add_subdirectory(inspector)
  add_subdirectory(cli)
endif()
