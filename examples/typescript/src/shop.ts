import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import createClient from "openapi-fetch";
import { Webhook } from "standardwebhooks";
import type { components, paths } from "./wasl.js"; // Generated from Wasl's /openapi.json.

type Event = components["schemas"]["Event"];

const port = Number(process.env.PORT ?? 3000);
const webhook = new Webhook(required("WASL_SECRET"));
const wasl = createClient<paths>({
  baseUrl: process.env.WASL_URL ?? "http://127.0.0.1:8080",
  headers: { Authorization: `Bearer ${required("WASL_KEY")}` },
});

/** A real shop keeps these in its database. */
const orders = new Map<string, "Waiting for payment" | "Paid">();

/** Opens an order at Wasl, and sends the customer to pay it. */
async function buy(response: ServerResponse) {
  const order = randomUUID();
  orders.set(order, "Waiting for payment");
  const { data, error } = await wasl.POST("/v1/orders", {
    params: { header: { "Idempotency-Key": order } },
    body: {
      order,
      amount: 15000, // 150.00 EGP. The price is the shop's, never the browser's.
      currency: "EGP",
      description: "A box of tea",
      return_url: `http://127.0.0.1:${port}/orders/${order}`,
      metadata: { sku: "tea" },
    },
    signal: AbortSignal.timeout(10_000),
  });
  if (!data?.checkout_url) {
    throw new Error(`Wasl answered ${error?.code}: ${error?.detail}`);
  }
  response.writeHead(303, { Location: data.checkout_url }).end();
}

/** Only a signed event makes an order paid. It can come twice, so handling it again changes nothing. */
async function receiveEvent(request: IncomingMessage, response: ServerResponse) {
  let event: Event;
  try {
    event = webhook.verify(await buffer(request), request.headers as Record<string, string>) as Event;
  } catch {
    return response.writeHead(401).end();
  }
  if (event.type === "payment.paid" && orders.get(event.data.order) === "Waiting for payment") {
    orders.set(event.data.order, "Paid");
    console.log(`Ship ${event.data.metadata?.sku} for order ${event.data.order}`);
  }
  response.writeHead(204).end();
}

async function route(request: IncomingMessage, response: ServerResponse) {
  const path = new URL(request.url ?? "/", "http://shop").pathname;
  switch (`${request.method} ${path}`) {
    case "GET /":
      return page(response, 200, '<form method="post" action="/buy"><button>Buy tea for 150.00 EGP</button></form>');
    case "POST /buy":
      return buy(response);
    case "POST /wasl":
      return receiveEvent(request, response);
  }
  const status = orders.get(path.replace("/orders/", ""));
  page(response, status ? 200 : 404, status ?? "Not found");
}

function page(response: ServerResponse, status: number, html: string) {
  response.writeHead(status, { "Content-Type": "text/html; charset=utf-8" });
  response.end(`<!doctype html><title>Tea shop</title>${html}`);
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`set ${name}`);
  }
  return value;
}

createServer((request, response) =>
  route(request, response).catch((failure) => {
    console.error(failure);
    page(response, 500, "Please try again");
  }),
).listen(port, "127.0.0.1");
