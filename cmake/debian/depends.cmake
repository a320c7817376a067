# Read by CPack. dpkg-shlibdeps finds the libraries that are linked; these are loaded on first use.
if(CPACK_GENERATOR STREQUAL "DEB")
  foreach(library IN LISTS CPACK_WITS_LATE_LIBRARIES)
    file(REAL_PATH ${library} file)
    execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    list(APPEND packages ${package})
  endforeach()
  list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
