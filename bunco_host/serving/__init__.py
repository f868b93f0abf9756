"""Running on a laptop at a party: the socket, the addresses, and staying awake."""
