psxworld_room(toolkit PRIVATE psxworld::cli psxworld::golden psxworld::recordings fmt::fmt ZLIB::ZLIB)
psxworld_commands(toolkit)
