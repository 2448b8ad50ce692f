"""The window runs no code from a problem's file. It holds a stand-in, and the code runs in a host process."""
