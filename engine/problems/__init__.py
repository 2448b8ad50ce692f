"""The three main problems: a package each, with its rules, patterns, fast paths and deduction."""
