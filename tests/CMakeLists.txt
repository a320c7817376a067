pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(preset release)
if(WITS_SANITIZE MATCHES "thread")
  set(preset tsan)
elseif(WITS_SANITIZE)
  set(preset asan)
endif()

# A test runs under asan, or under the presets that a comment "Presets: release tsan" in it names.
# A build that is neither sanitized nor optimised at link time has them all.
function(wits_runs_here file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} presets REGEX "^(#|/\\*) Presets: ")
  if(NOT presets)
    set(presets " asan")
  endif()
  if(presets MATCHES " ${preset}" OR NOT (WITS_SANITIZE OR CMAKE_INTERPROCEDURAL_OPTIMIZATION))
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Each tests/FOLDER/NAME_test.c is a program, FOLDER_NAME_test, made of it, the folder's other C
# files and the library wits_FOLDER. The target FOLDER_tests builds all of one folder's. A folder
# that needs more libraries links them to FOLDER_test_support in a CMakeLists.txt of its own.
function(wits_test_folder folder)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*_test.c)
  file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
  list(REMOVE_ITEM support ${programs})
  add_library(${folder}_test_support INTERFACE)
  target_link_libraries(${folder}_test_support INTERFACE wits_${folder} PkgConfig::CMOCKA)
  target_compile_definitions(${folder}_test_support
                             INTERFACE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(support)
    add_library(${folder}_test_files STATIC EXCLUDE_FROM_ALL ${support})
    target_link_libraries(${folder}_test_files PRIVATE ${folder}_test_support)
    set(files ${folder}_test_files)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()

  add_custom_target(${folder}_tests)
  foreach(program IN LISTS programs)
    wits_runs_here(${program} runs)
    if(NOT runs)
      continue()
    endif()
    cmake_path(GET program STEM name)
    add_executable(${folder}_${name} ${program})
    target_link_libraries(${folder}_${name} PRIVATE ${files} ${folder}_test_support)
    add_dependencies(${folder}_tests ${folder}_${name})
    add_test(NAME ${folder}_${name} COMMAND ${folder}_${name})
    set_tests_properties(${folder}_${name} PROPERTIES LABELS unit TIMEOUT 300)
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  wits_test_folder(${folder})
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(wits_script_test name label)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

set(wits ${PROJECT_BINARY_DIR}/wits${CMAKE_EXECUTABLE_SUFFIX})
if(preset STREQUAL tsan)
  set(case_filter --only=--workers)
elseif(preset STREQUAL release)
  wits_script_test(cases_split black-box tests/run_cases.py ${wits} --split)
endif()
wits_script_test(cases black-box tests/run_cases.py ${wits} ${case_filter})
wits_script_test(docs docs tests/run_docs.py ${wits})

# Each tests/FOLDER/NAME_test.py is a unittest program, which finds the command in $WITS.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^(.*)/(.*)\\.py$" "\\1_\\2_py" name ${script})
  wits_runs_here(${script} runs)
  if(NOT runs)
    continue()
  endif()
  wits_script_test(${name} black-box tests/${script})
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "WITS=${wits};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

# The longest begin first.
foreach(name deploy_docker_test_py xmpp_faults_test_py cases)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES COST 100 TIMEOUT 1100)
  endif()
endforeach()
