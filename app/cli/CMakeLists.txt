file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(wits_cli STATIC ${sources})
target_link_libraries(wits_cli PUBLIC wits_app wits_deploy wits_inspector wits_conform wits_server)
wits_embed(wits_cli starter_file app/cli/starter.h examples/starter/*)

add_executable(wits main.c)
target_link_libraries(wits PRIVATE wits_cli)
set_source_files_properties(main.c manual.c
                            PROPERTIES COMPILE_DEFINITIONS WITS_VERSION="${PROJECT_VERSION}")
set_target_properties(wits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS wits)
