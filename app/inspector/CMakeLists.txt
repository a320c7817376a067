pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

wits_folder(wits_inspector wits_app PkgConfig::MICROHTTPD)
wits_embed(wits_inspector page_file app/inspector/page.h app/inspector/page/*)
