"""The steps of main.py, and what they share."""
