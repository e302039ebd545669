# Wasl's configuration. It holds secrets: keep it private, and out of version control.
# "${NAME}" reads an environment variable and "${file:PATH}" a file. Paths are relative to this file.
# Every key is described in docs/configuration.md.

listen: 127.0.0.1:8080
# public_url: https://pay.example.com   # where payers and gateways reach Wasl

data_dir: ./data                        # the embedded PostgreSQL lives here, unless you name your own:
# database: {url: "jdbc:postgresql://127.0.0.1:5432/wasl", user: wasl, password: "${DB_PASSWORD}"}

# Encrypts the secrets that are stored in the database. Keep a copy: no backup holds it.
secrets_key: "@SECRETS_KEY@"

metrics_token: "@METRICS_TOKEN@"
# alerts: {webhook: "${ALERT_WEBHOOK}"} # tells a person about what Wasl cannot settle
# trusted_proxies: [127.0.0.1]
# plugin_dirs: [./my-plugins]

# operators:                            # who may log in to /console, beside those who are invited there
#   - {name: admin, password_hash: "${ADMIN_PASSWORD_HASH}", role: admin, merchants: [shop]}

merchants:
  shop:
    mode: test                          # fixed at first use: for real money, add a merchant with mode: live
    timezone: UTC                       # the days of reports, such as Africa/Cairo
    api_keys: ["@API_KEY@"]
    surplus: refund                     # or hold: money for an order that is already paid or cancelled

    # endpoints:                        # where your app takes signed events
    #   - url: http://127.0.0.1:3000/wasl
    #     secret: "@ENDPOINT_SECRET@"

    providers:                          # to use a real account, replace `simulate: true` with the lines below it
@PROVIDERS@