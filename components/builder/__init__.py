"""The lecture builder. The draft is in her browser, and comes with each request."""
