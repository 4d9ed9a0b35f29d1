psxworld_library(gte_vectors USES psxworld::gte psxworld::files PRIVATE psxworld::cli psxworld::recordings fmt::fmt)
