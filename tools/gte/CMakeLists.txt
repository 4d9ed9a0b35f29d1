psxworld_room(gte_vectors USES psxworld::gte psxworld::files PRIVATE psxworld::cli psxworld::recordings fmt::fmt)
psxworld_commands(gte_vectors)
