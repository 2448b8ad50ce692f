"""The parts of the generic board that draw a secret as its shape."""
