"""One server for many groups. Each has a club: a data folder of its own, opened by a link."""
