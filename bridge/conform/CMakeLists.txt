wits_folder(wits_conform wits_server)
