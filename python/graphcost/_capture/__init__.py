"""Turns live PyTorch models into weightless archives for the library. Importing it needs torch."""
