pkg_check_modules(MICROHTTPD REQUIRED libmicrohttpd)

wits_folder(wits_inspector wits_app)
wits_late_library(http.c MICROHTTPD)
wits_embed(wits_inspector page_file app/inspector/page.h app/inspector/page/*)
