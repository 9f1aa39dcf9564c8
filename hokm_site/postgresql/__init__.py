"""Django's PostgreSQL backend, with few connections and nothing that PgBouncer would lose."""
