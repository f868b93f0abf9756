"""Running the app, on a laptop at a party or online: sockets, threads, addresses, and staying awake."""
