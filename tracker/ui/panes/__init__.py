"""The panes. Each holds its cursor and its scrolling, and draws what it is shown."""
