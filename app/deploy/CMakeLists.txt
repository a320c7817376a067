pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto)
wits_folder(wits_deploy wits_app PkgConfig::CRYPTO)
