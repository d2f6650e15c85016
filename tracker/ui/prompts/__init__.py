"""What takes the keys for a moment: forms, menus, questions and the command line."""
