"""HTTP: routes, caches and limits."""
