wits_folder(wits_protocol wits_body)
