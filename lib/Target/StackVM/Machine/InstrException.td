// Exceptions.
