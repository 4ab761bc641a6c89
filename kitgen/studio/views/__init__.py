"""What the pages ask of the server, with a file for each screen."""
