"""The actions of the menus, the shortcuts and the palette."""
