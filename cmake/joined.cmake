# wits_shared and wits_static. Both are made of one object that holds all of Wits and CLIPS, in which
# only the names of wits.h stay global, so that no other can clash with a game's own.
get_property(folders GLOBAL PROPERTY WITS_FOLDERS)
list(TRANSFORM folders REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(whole_program -O2 -flto=auto -flinker-output=nolto-rel)
endif()
add_custom_command(
  OUTPUT libwits.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -fPIC ${whole_program} -Wl,-u,wits_open
          -Wl,--start-group ${archives} ${CLIPS_LIBRARY} -Wl,--end-group -o libwits.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=wits_* --keep-global-symbol=!*.*
          libwits.o
  DEPENDS ${folders}
  COMMENT "Joining libwits"
  VERBATIM)
add_custom_target(wits_object DEPENDS libwits.o)

set(WITS_REQUIRES libuv libxml-2.0 yajl yaml-0.1 libstrophe sqlite3 zlib)
pkg_check_modules(WITS_NEEDED REQUIRED IMPORTED_TARGET ${WITS_REQUIRES})

add_library(wits_shared SHARED ${CMAKE_CURRENT_BINARY_DIR}/libwits.o)
add_library(wits_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/libwits.o)
foreach(library wits_shared wits_static)
  add_dependencies(${library} wits_object)
  target_link_libraries(${library} PRIVATE PkgConfig::WITS_NEEDED m)
endforeach()
target_link_options(wits_shared PRIVATE LINKER:--as-needed LINKER:--no-undefined)
set_target_properties(wits_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})
