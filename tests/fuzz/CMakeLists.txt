add_library(wits_fuzz INTERFACE)
target_link_libraries(wits_fuzz INTERFACE wits_app)

if(WITS_FUZZ)
  add_executable(fuzzer libfuzzer/main.c libfuzzer/mutator.c)
  target_link_libraries(fuzzer PRIVATE fuzz_test_files fuzz_test_support)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
