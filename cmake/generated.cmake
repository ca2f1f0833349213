# Sources that are made at build time.
