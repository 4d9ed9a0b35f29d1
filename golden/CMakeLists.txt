add_subdirectory(pictures)

psxworld_room(golden USES psxworld::gte psxworld::gpu psxworld::world psxworld::files psxworld::pictures
              EXCLUDE "^(pictures|recordings)/")
