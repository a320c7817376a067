cmake_minimum_required(VERSION 3.21)
project(wits VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or another of CMake's" FORCE)
endif()

option(BUILD_TESTING "Build the tests, which need cmocka, and treat warnings as errors" ON)
# A newer compiler's new warning must not stop someone who only wants the command.
add_compile_options(-Wall -Wextra $<$<BOOL:${BUILD_TESTING}>:-Werror>)

set(WITS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")
if(WITS_SANITIZE)
  add_compile_options(-fsanitize=${WITS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WITS_SANITIZE})
  add_compile_definitions(WITS_SANITIZED)
endif()

option(WITS_FUZZ "Build for libFuzzer, which needs clang" OFF)
if(WITS_FUZZ)
  # Unlike gcc, clang counts NULL + 0 as an overflow, and that is where an empty array ends.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow -w)
endif()

# GCC would clear a struct with a string instruction, which is slower than memset at these sizes.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options($<$<CONFIG:Release>:-mstringop-strategy=libcall>)
endif()

# For loops of arithmetic. They change no result, and let the compiler use vector instructions.
set(WITS_VECTOR_OPTIONS -fno-math-errno -fno-trapping-math)

if(MINGW)
  # MinGW's own printf has %zu, but the compiler checks formats against that of Windows.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO WITS_BUILDING_DLL)
  add_compile_options(-Wno-format)
  include_directories(cmake/windows)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)

# wits_folder(NAME LIBRARY...) makes a target of the C files in and below the current folder,
# leaving out any subfolder that has a CMakeLists.txt of its own.
function(wits_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  file(GLOB subprojects RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(subproject IN LISTS subprojects)
    cmake_path(GET subproject PARENT_PATH subfolder)
    list(FILTER sources EXCLUDE REGEX "^${subfolder}/")
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY WITS_FOLDERS ${name})
endfunction()

# wits_late_library(SOURCES PACKAGE) lets those files use a library that pkg_check_modules has
# found, through runtime/late.h. It is not linked; PACKAGE_SONAME names it there.
function(wits_late_library sources package)
  list(GET ${package}_LINK_LIBRARIES 0 library)
  set(reader ${CMAKE_OBJDUMP} -p)
  set(label "SONAME +")
  if(WIN32)
    set(reader ${CMAKE_DLLTOOL} --identify)
    set(label "")
  endif()
  execute_process(COMMAND ${reader} ${library} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  set_property(GLOBAL APPEND PROPERTY WITS_LATE_LIBRARIES ${library})
  if(NOT headers MATCHES "${label}([^\r\n]+)")
    message(FATAL_ERROR "${library} is not a shared library")
  endif()
  set_source_files_properties(
    ${sources} PROPERTIES COMPILE_DEFINITIONS "${package}_SONAME=\"${CMAKE_MATCH_1}\""
                          INCLUDE_DIRECTORIES "${${package}_INCLUDE_DIRS}")
endfunction()

add_subdirectory(runtime)
add_subdirectory(agents/brain)
add_subdirectory(agents/body)
add_subdirectory(agents/directory)
add_subdirectory(agents/space)
add_subdirectory(bridge/sandbox)
add_subdirectory(bridge/protocol)
add_subdirectory(app)
# Windows gets only the library.
if(WIN32)
  include(cmake/library.cmake)
  return()
endif()

add_subdirectory(bridge/server)
add_subdirectory(bridge/conform)
if(NOT WITS_SANITIZE)
  include(cmake/library.cmake)
  include(cmake/install.cmake)
endif()

add_subdirectory(bench)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
