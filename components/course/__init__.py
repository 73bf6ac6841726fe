"""The course, week by week: what the labs, tours and exercises give each, and a search of them."""
