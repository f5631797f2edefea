"""Real projects, built unchanged from Debian's source packages, under their own tests."""
