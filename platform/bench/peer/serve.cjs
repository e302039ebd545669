// The peer behind Node's bare HTTP server: one process per core, and one port for each pool size in PORTS.
const cluster = require('node:cluster')
const http = require('node:http')
const { availableParallelism } = require('node:os')
const { StripeSync, runMigrations } = require('@supabase/stripe-sync-engine')

const { DATABASE_URL, WEBHOOK_SECRET, PORTS } = process.env

async function lead() {
  await runMigrations({ databaseUrl: DATABASE_URL, schema: 'stripe', logger: console })
  let silent = availableParallelism() * Object.keys(JSON.parse(PORTS)).length
  cluster.on('listening', () => --silent === 0 && console.log('listening'))
  for (let i = 0; i < availableParallelism(); i++) cluster.fork()
}

function serve(connections, port) {
  const sync = new StripeSync({
    poolConfig: {
      connectionString: DATABASE_URL,
      max: Math.ceil(connections / availableParallelism()),
      idleTimeoutMillis: 0,
    },
    stripeSecretKey: 'sk_test_unused',
    stripeWebhookSecret: WEBHOOK_SECRET,
    backfillRelatedEntities: false,
    autoExpandLists: false,
  })
  http
    .createServer((request, response) => {
      if (request.method === 'GET') return response.end()
      const chunks = []
      request.on('data', (chunk) => chunks.push(chunk))
      request.on('end', async () => {
        try {
          await sync.processWebhook(Buffer.concat(chunks), request.headers['stripe-signature'])
        } catch (error) {
          console.error(error.message)
          response.statusCode = 400
        }
        response.end()
      })
    })
    .listen(port, '127.0.0.1')
}

if (cluster.isPrimary) lead()
else Object.entries(JSON.parse(PORTS)).forEach(([connections, port]) => serve(connections, port))
