<?php

namespace App\Http\Controllers;

use App\Wasl;
use Illuminate\Http\RedirectResponse;
use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Log;
use Illuminate\Support\Str;

class ShopController
{
    private readonly Wasl $wasl;

    public function __construct()
    {
        $this->wasl = new Wasl(...config('services.wasl'));
    }

    /** Opens an order at Wasl, and sends the customer to pay it. */
    public function buy(): RedirectResponse
    {
        $order = Str::uuid()->toString();
        DB::table('orders')->insert(['id' => $order]);
        $opened = $this->wasl->post('/v1/orders', [
            'order' => $order,
            'amount' => 15000, // 150.00 EGP. The price is the shop's, never the browser's.
            'currency' => 'EGP',
            'description' => 'A box of tea',
            'return_url' => url("/orders/$order"),
            'metadata' => ['sku' => 'tea'],
        ], idempotencyKey: $order);
        return redirect()->away($opened['checkout_url'], 303);
    }

    public function show(string $id): string
    {
        $order = DB::table('orders')->find($id) ?? abort(404);
        return $order->paid ? 'Paid' : 'Waiting for payment';
    }

    /** Only a signed event makes an order paid. It can come twice, so handling it again changes nothing. */
    public function receiveEvent(Request $request): Response
    {
        $event = $this->wasl->event(
            $request->getContent(),
            $request->header('webhook-id', ''),
            $request->header('webhook-timestamp', ''),
            $request->header('webhook-signature', ''),
        ) ?? abort(401);
        if ($event['type'] === 'payment.paid') {
            $order = $event['data']['order'];
            if (DB::table('orders')->where(['id' => $order, 'paid' => false])->update(['paid' => true]) === 1) {
                Log::info("Ship {$event['data']['metadata']['sku']} for order $order");
            }
        }
        return new Response(status: 204);
    }
}
