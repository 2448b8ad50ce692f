"""The bundled problems: a module each, with its rules, text form and secret patterns."""
