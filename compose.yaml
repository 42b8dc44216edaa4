# Runwire with Postgres. Put two secrets in .env, then start it:
#
#   echo "RUNWIRE_API_KEY=$(openssl rand -hex 24)" >> .env
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose up --build

services:
  runwire:
    build: .
    environment:
      RUNWIRE_API_KEY: ${RUNWIRE_API_KEY:?set it in .env to the key that clients will send}
      DATABASE_URL: postgres://runwire@postgres/runwire
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a password for the database}
      # Passed on if they are set.
      RUNWIRE_MODEL:
      OPENAI_API_KEY:
      ANTHROPIC_API_KEY:
      GEMINI_API_KEY:
      OPENROUTER_API_KEY:
    # volumes:
    #   - ./runwire.toml:/etc/runwire/runwire.toml:ro
    ports:
      # The server speaks plain HTTP: put a proxy with TLS in front of it.
      - "127.0.0.1:8080:8080"
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: runwire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=runwire"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
