"""What every part of the window is built from: theme, widgets, dialogs and the worker process."""
