"""The tabs for an outside judge: a dialogue, and the table of solutions. Each shows once it has something."""
