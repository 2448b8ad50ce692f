"""From a failed run of a program to its cause: the line of a crash, what an edit changed, input for a debugger."""
