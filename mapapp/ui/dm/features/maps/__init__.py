"""Map files and pictures, in and out."""
