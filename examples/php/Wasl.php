<?php

declare(strict_types=1);

namespace App;

use RuntimeException;

/** A client for Wasl's API and events. It needs PHP 8.1 and the curl extension. */
final class Wasl
{
    private const TOLERANCE_SECONDS = 300;

    private readonly string $signingKey;

    public function __construct(private readonly string $url, private readonly string $key, string $secret)
    {
        $this->signingKey = base64_decode(substr($secret, strlen('whsec_')), true)
            ?: throw new RuntimeException("the endpoint's secret must be whsec_ and base64");
    }

    /** After a timeout or a 503, call it again with the same idempotency key. */
    public function post(string $path, array $body, string $idempotencyKey): array
    {
        $request = curl_init($this->url . $path);
        curl_setopt_array($request, [
            CURLOPT_POSTFIELDS => json_encode((object) $body, JSON_THROW_ON_ERROR),
            CURLOPT_HTTPHEADER => [
                "Authorization: Bearer $this->key",
                'Content-Type: application/json',
                "Idempotency-Key: $idempotencyKey",
            ],
            CURLOPT_RETURNTRANSFER => true,
            CURLOPT_TIMEOUT => 10,
        ]);
        $answer = curl_exec($request) ?: throw new RuntimeException('Wasl did not answer: ' . curl_error($request));
        $status = curl_getinfo($request, CURLINFO_RESPONSE_CODE);
        if ($status >= 300) {
            throw new RuntimeException("Wasl answered $status: $answer");
        }
        return json_decode($answer, true, flags: JSON_THROW_ON_ERROR);
    }

    /** The event, or null unless Wasl has just signed it. The body is the bytes as they arrived. */
    public function event(string $body, string $id, string $timestamp, string $signatures): ?array
    {
        $expected = 'v1,' . base64_encode(hash_hmac('sha256', "$id.$timestamp.$body", $this->signingKey, true));
        $signed = array_filter(explode(' ', $signatures), fn (string $given) => hash_equals($expected, $given));
        return $signed && abs(time() - (int) $timestamp) <= self::TOLERANCE_SECONDS
            ? json_decode($body, true, flags: JSON_THROW_ON_ERROR)
            : null;
    }
}
