psxworld_room(gte_vectors USES psxworld::gte psxworld::files PRIVATE psxworld::cli fmt::fmt)
psxworld_commands(gte_vectors)
