# Wasl and PostgreSQL, with a test merchant on simulated gateways. Put DB_PASSWORD and SHOP_KEY in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build
name: wasl

services:
  wasl:
    build: {context: .., dockerfile: deploy/Dockerfile}
    environment:
      DB_PASSWORD: ${DB_PASSWORD:?choose a password for the database}
      SHOP_KEY: ${SHOP_KEY:?choose an API key}
    configs:
      - {source: wasl, target: /etc/wasl/wasl.yaml}
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      database: {condition: service_healthy}
    stop_grace_period: 45s
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: wasl
      POSTGRES_PASSWORD: ${DB_PASSWORD:?choose a password for the database}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, wasl]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped

configs:
  wasl:
    content: |
      listen: 0.0.0.0:8080
      public_url: http://127.0.0.1:8080
      database: {url: "jdbc:postgresql://database/wasl", user: wasl, password: "$${DB_PASSWORD}"}
      merchants:
        shop:
          mode: test
          api_keys: ["$${SHOP_KEY}"]
          providers:
            stripe: {simulate: true}
            paymob: {simulate: true}

volumes:
  database:
