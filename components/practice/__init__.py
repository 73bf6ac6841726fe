"""Every lab’s exercises, and the ways to set them: practice, saved files and quiz banks."""
