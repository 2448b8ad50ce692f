import os

# Installed libraries come compiled, so a launch would be timed unfairly if our code were compiled anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
