# One end of a link, for link_test.py.
add_executable(link_peer link_peer/main.c)
target_link_libraries(link_peer PRIVATE wits_runtime)
