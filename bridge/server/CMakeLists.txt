pkg_check_modules(ZMQ REQUIRED IMPORTED_TARGET libzmq)

wits_folder(wits_server wits_protocol)
target_link_libraries(wits_server PRIVATE PkgConfig::ZMQ)
