"""Other programs' maps and plain pictures, in and out."""
