"""kitgen in a browser: a thin front end over the same jobs as the command line."""
