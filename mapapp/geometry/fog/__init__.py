"""The walls and doors that lie beside explored ground."""
