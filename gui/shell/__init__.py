"""The window around the tabs: its menus, opening files, and what it shows first."""
