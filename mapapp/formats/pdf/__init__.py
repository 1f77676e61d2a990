"""PDF files: their pages as pictures, and their text in the order in which it is read."""
