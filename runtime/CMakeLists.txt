pkg_check_modules(XML REQUIRED libxml-2.0)
pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl)
pkg_check_modules(STROPHE REQUIRED IMPORTED_TARGET libstrophe)
pkg_check_modules(STORE REQUIRED IMPORTED_TARGET sqlite3 zlib)

wits_folder(wits_runtime PkgConfig::UV m)
target_link_libraries(wits_runtime PRIVATE PkgConfig::YAJL PkgConfig::STROPHE PkgConfig::STORE)
wits_late_library(fipa/xml.c XML)
set_source_files_properties(proto/machine.c PROPERTIES COMPILE_OPTIONS "${WITS_VECTOR_OPTIONS}")
