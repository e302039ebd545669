package dev.wasl.server.config;

import dev.wasl.server.statement.StatementFormat;
import java.time.Duration;
import java.util.Optional;

/**
 * A merchant's account at one gateway: the host's own keys, and the rest for the plugin to read.
 *
 * @param rateLimit calls a second
 */
public record ProviderAccount(
        String provider,
        Optional<String> displayName,
        boolean simulate,
        Optional<Integer> rateLimit,
        Optional<Integer> concurrency,
        Optional<Integer> backlogLimit,
        Optional<Duration> callTimeout,
        StatementFormat statement,
        Section settings) {

    static ProviderAccount read(String provider, Value value, MerchantConfig.Mode mode) {
        if (!provider.matches("[a-z0-9_]+")) {
            throw value.error("must be a provider's id, in lower-case letters, digits and _");
        }
        Keys keys = value.keys();
        Optional<Value> simulate = keys.optional("simulate").filter(Value::flag);
        if (simulate.isPresent() && mode == MerchantConfig.Mode.LIVE) {
            throw simulate.get().error("cannot be true for a live merchant");
        }
        return new ProviderAccount(
                provider,
                keys.optional("display_name", CheckoutConfig::readName),
                simulate.isPresent(),
                keys.optional("rate_limit", Value::count),
                keys.optional("concurrency", Value::count),
                keys.optional("backlog_limit", Value::count),
                keys.optional("call_timeout", Value::duration),
                keys.optional("statement", StatementConfig::read).orElse(StatementFormat.PLAIN),
                Section.of(value.location(), keys.unread()));
    }
}
