pkg_check_modules(ZMQ REQUIRED libzmq)

wits_folder(wits_server wits_protocol)
wits_late_library(zeromq.c ZMQ)
