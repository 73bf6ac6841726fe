"""Quiz banks: exercises as files that Moodle or Canvas imports, deals out and grades."""
