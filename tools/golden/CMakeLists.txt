psxworld_room(toolkit PRIVATE psxworld::cli psxworld::game_options psxworld::golden_sets fmt::fmt ZLIB::ZLIB)
psxworld_commands(toolkit)
