"""The command line's options, stage by stage. Light to import, so that --help answers at once."""
