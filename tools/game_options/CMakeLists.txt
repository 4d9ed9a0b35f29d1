psxworld_room(game_options USES psxworld::game psxworld::golden psxworld::cli PRIVATE psxworld::demo)
