"""Checks pages against the library: `page.check` is the way in."""
