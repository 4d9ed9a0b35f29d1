psxworld_suite(cli)
