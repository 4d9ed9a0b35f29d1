psxworld_add_subfolders()
