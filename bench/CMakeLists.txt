# The programs that some workloads run. Only the target bench_programs builds them.
add_executable(bench_embedded EXCLUDE_FROM_ALL embedded.c)
target_link_libraries(bench_embedded PRIVATE wits_static)
add_executable(bench_scale EXCLUDE_FROM_ALL scale_engine.c)
target_link_libraries(bench_scale PRIVATE wits_static)
add_executable(bench_flocks EXCLUDE_FROM_ALL flocks/main.c flocks/direct.c)
target_link_libraries(bench_flocks PRIVATE wits_app)
target_compile_options(bench_flocks PRIVATE ${WITS_VECTOR_OPTIONS})
set_target_properties(bench_embedded bench_flocks bench_scale
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_target(bench_programs DEPENDS bench_embedded bench_flocks bench_scale)
