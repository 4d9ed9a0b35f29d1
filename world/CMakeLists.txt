# Each of these may use only those before it.
add_subdirectory(data)
add_subdirectory(sim)
add_subdirectory(draw)
