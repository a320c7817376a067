pkg_check_modules(CRYPTO REQUIRED libcrypto)
wits_folder(wits_deploy wits_app)
wits_late_library(secrets.c CRYPTO)
