// Runs each shop against the built product, with a simulated gateway. Everything listens on loopback.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHmac, randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const examples = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "wasl-examples-"));
const [waslPort, ...ports] = await freePorts(5);
const waslUrl = `http://127.0.0.1:${waslPort}`;
const children = [];

const shops = Object.entries({
  typescript: () => ["node", "typescript/dist/shop.js"],
  php: (port) => ["php", "-S", `127.0.0.1:${port}`, "php/shop.php"],
  laravel: (port) => ["php", "-S", `127.0.0.1:${port}`, "test/laravel-app.php"],
  java: () => {
    const libraries = readFileSync(join(examples, "java/target/classpath"), "utf8");
    return ["java", "-cp", `java/target/classes:${libraries}`, "dev.wasl.example.Shop"];
  },
}).map(([name, command], i) => ({
  name,
  command,
  port: ports[i],
  url: `http://127.0.0.1:${ports[i]}`,
  key: randomBytes(24).toString("hex"),
  secret: randomBytes(24),
}));

describe("the example shops", () => {
  before(async () => {
    const merchants = shops.map((shop) => [shop.name, {
      mode: "test",
      api_keys: [shop.key],
      endpoints: [{ url: `${shop.url}/wasl`, secret: whsec(shop) }],
      providers: { stripe: { simulate: true } },
    }]);
    const config = join(folder, "wasl.yaml");
    writeFileSync(config, JSON.stringify({ listen: `127.0.0.1:${waslPort}`, merchants: Object.fromEntries(merchants) }));
    const wasl = start(["../target/wasl/bin/wasl", "serve", "--config", config], {});
    await until(wasl, () => answers(`${waslUrl}/readyz`));

    // The client is generated from this host's description, so a type that does not fit fails here.
    const options = { cwd: join(examples, "typescript"), env: { ...process.env, WASL_URL: waslUrl }, stdio: "inherit" };
    execFileSync("npm", ["ci", "--no-audit", "--no-fund", "--prefer-offline"], options);
    execFileSync("npm", ["run", "build"], options);
  });

  after(async () => {
    const running = children.filter((child) => child.exitCode === null);
    await Promise.all(running.map((child) => child.kill() && once(child, "exit")));
    rmSync(folder, { recursive: true });
  });

  for (const shop of shops) {
    it(`${shop.name} ships an order once, and only when Wasl says that it is paid`, async () => {
      const server = start(shop.command(shop.port), {
        PORT: shop.port,
        WASL_URL: waslUrl,
        WASL_KEY: shop.key,
        WASL_SECRET: whsec(shop),
        SHOP_DATABASE: join(folder, `${shop.name}.sqlite`),
      });
      await until(server, () => answers(shop.url));

      const bought = await fetch(`${shop.url}/buy`, { method: "POST", redirect: "manual" });
      assert.equal(bought.status, 303, server.output);
      const [order] = (await call(shop, "/v1/orders")).data;
      assert.equal(bought.headers.get("location"), order.checkout_url);
      const orderPage = async () => (await fetch(order.return_url)).text();

      const claim = { id: "evt_1", type: "payment.paid", data: order };
      assert.equal(await post(shop, claim, randomBytes(24), now()), 401);
      assert.equal(await post(shop, claim, shop.secret, now() - 3600), 401);
      assert.match(await orderPage(), /Waiting for payment/);

      await chooseFirstWay(order);
      const [payment] = (await call(shop, "/v1/payments")).data;
      await call(shop, `/v1/test/payments/${payment.id}/pay`, "POST");
      await until(server, async () => /Paid/.test(await orderPage()));

      const [paid] = (await call(shop, "/v1/events?type=payment.paid")).data;
      assert.equal(await post(shop, paid, shop.secret, now()), 204);
      assert.equal(await post(shop, { id: "evt_2", type: "something.new", data: {} }, shop.secret, now()), 204);
      server.kill();
      await once(server, "close");
      assert.deepEqual(server.output.match(/Ship \w+ for order [\w-]+/g), [`Ship tea for order ${order.order}`]);
    });
  }
});

/** Plays the payer on the order's page. */
async function chooseFirstWay(order) {
  const [, way] = (await (await fetch(order.checkout_url)).text()).match(/name="way" value="([^"]+)"/);
  const chosen = await fetch(order.checkout_url, { method: "POST", body: new URLSearchParams({ way }), redirect: "manual" });
  assert.equal(chosen.status, 303);
}

async function call(shop, path, method = "GET") {
  const answer = await fetch(waslUrl + path, { method, headers: { Authorization: `Bearer ${shop.key}` } });
  const text = await answer.text();
  assert.ok(answer.ok, text);
  return JSON.parse(text);
}

/** Posts an event as Wasl would, and returns the status. */
async function post(shop, event, secret, timestamp) {
  const body = JSON.stringify(event);
  const signature = createHmac("sha256", secret).update(`${event.id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "Content-Type": "application/json",
    "webhook-id": event.id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  return (await fetch(`${shop.url}/wasl`, { method: "POST", headers, body })).status;
}

function start([program, ...options], environment) {
  const child = spawn(program, options, { cwd: examples, env: { ...process.env, ...environment } });
  child.output = "";
  [child.stdout, child.stderr].forEach((stream) => stream.on("data", (text) => (child.output += text)));
  children.push(child);
  return child;
}

async function until(child, condition) {
  for (const deadline = Date.now() + 90_000; !(await condition()); await setTimeout(100)) {
    assert.ok(child.exitCode === null && Date.now() < deadline, child.output);
  }
}

function answers(url) {
  return fetch(url).then((answer) => answer.status !== 503, () => false);
}

/** Above the ports of Wasl's database and below the ephemeral ones, so that nothing takes one before its server starts. */
async function freePorts(count) {
  const free = [];
  for (let port = randomInt(30_000, 32_000); free.length < count; port++) {
    assert.ok(port < 32_768, "no port is free");
    const trial = createServer().listen(port, "127.0.0.1");
    if (await once(trial, "listening").catch(() => false)) {
      await once(trial.close(), "close");
      free.push(port);
    }
  }
  return free;
}

function whsec(shop) {
  return `whsec_${shop.secret.toString("base64")}`;
}

function now() {
  return Math.floor(Date.now() / 1000);
}
