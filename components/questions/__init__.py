"""One kind of question, for tours, live classes, practice, homework and quiz banks."""
