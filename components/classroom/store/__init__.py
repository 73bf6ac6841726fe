"""Where live classes are kept. Only `schema`, `database` and `classes` load SQLAlchemy."""
