<?php

declare(strict_types=1);

use App\Wasl;

require __DIR__ . '/Wasl.php';

/** Opens an order at Wasl, and sends the customer to pay it. */
function buy(Wasl $wasl, PDO $database): void
{
    $order = bin2hex(random_bytes(16));
    $database->prepare('insert into orders (id) values (?)')->execute([$order]);
    $opened = $wasl->post('/v1/orders', [
        'order' => $order,
        'amount' => 15000, // 150.00 EGP. The price is the shop's, never the browser's.
        'currency' => 'EGP',
        'description' => 'A box of tea',
        'return_url' => "http://127.0.0.1:{$_SERVER['SERVER_PORT']}/orders/$order",
        'metadata' => ['sku' => 'tea'],
    ], idempotencyKey: $order);
    header("Location: {$opened['checkout_url']}", response_code: 303);
}

/** Only a signed event makes an order paid. It can come twice, so handling it again changes nothing. */
function receiveEvent(Wasl $wasl, PDO $database): void
{
    $event = $wasl->event(
        file_get_contents('php://input'),
        $_SERVER['HTTP_WEBHOOK_ID'] ?? '',
        $_SERVER['HTTP_WEBHOOK_TIMESTAMP'] ?? '',
        $_SERVER['HTTP_WEBHOOK_SIGNATURE'] ?? '',
    );
    if ($event !== null && $event['type'] === 'payment.paid') {
        $update = $database->prepare('update orders set paid = true where id = ? and not paid');
        $update->execute([$event['data']['order']]);
        if ($update->rowCount() === 1) {
            error_log("Ship {$event['data']['metadata']['sku']} for order {$event['data']['order']}");
        }
    }
    http_response_code($event === null ? 401 : 204);
}

function showOrder(PDO $database, string $order): void
{
    $query = $database->prepare('select paid from orders where id = ?');
    $query->execute([$order]);
    $paid = $query->fetchColumn();
    $paid === false ? page(404, 'Not found') : page(200, $paid ? 'Paid' : 'Waiting for payment');
}

function page(int $status, string $html): void
{
    http_response_code($status);
    echo "<!doctype html><title>Tea shop</title>$html";
}

function required(string $name): string
{
    return getenv($name) ?: throw new RuntimeException("set $name");
}

// A failure must answer 500, so that Wasl sends the event again. PHP answers 200 when it displays one.
ini_set('display_errors', '0');

$wasl = new Wasl(getenv('WASL_URL') ?: 'http://127.0.0.1:8080', required('WASL_KEY'), required('WASL_SECRET'));
$database = new PDO('sqlite:' . (getenv('SHOP_DATABASE') ?: __DIR__ . '/shop.sqlite'));
$database->exec('create table if not exists orders (id text primary key, paid boolean not null default false)');

$path = strtok($_SERVER['REQUEST_URI'], '?');
match ("{$_SERVER['REQUEST_METHOD']} $path") {
    'GET /' => page(200, '<form method="post" action="/buy"><button>Buy tea for 150.00 EGP</button></form>'),
    'POST /buy' => buy($wasl, $database),
    'POST /wasl' => receiveEvent($wasl, $database),
    default => showOrder($database, str_replace('/orders/', '', $path)),
};
