package dev.wasl.server.config;

import dev.wasl.core.merchants.Bookkeeping;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.Payments;
import dev.wasl.server.statement.StatementFormat;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * A merchant's account at one gateway: the host's own keys, and the rest for the plugin to read.
 *
 * @param provider the account's name, which a payment gives as its provider
 * @param plugin the id of its plugin
 * @param rateLimit calls a second
 */
public record ProviderAccount(
        String provider,
        String plugin,
        Optional<String> displayName,
        boolean simulate,
        Optional<Integer> rateLimit,
        Optional<Integer> concurrency,
        Optional<Integer> backlogLimit,
        Optional<Duration> callTimeout,
        StatementFormat statement,
        Bookkeeping bookkeeping,
        Section settings) {

    /** What a payment without a gateway gives as its provider. */
    private static final Set<String> RESERVED = Set.of(Payments.WALLET_PROVIDER, OutsidePayments.PROVIDER);

    // A stored account may take only so much of a host that others share.
    private static final int MAX_STORED_RATE_LIMIT = 10_000;
    private static final int MAX_STORED_CONCURRENCY = 64;
    private static final int MAX_STORED_BACKLOG = 100_000;
    private static final Duration MAX_STORED_CALL_TIMEOUT = Duration.ofMinutes(5);
    private static final int DEFAULT_STORED_CONCURRENCY = 16;
    private static final int DEFAULT_STORED_BACKLOG = 10_000;

    static ProviderAccount read(String provider, Value value, MerchantConfig.Mode mode) {
        if (!provider.matches("[a-z0-9_][a-z0-9_-]{0,63}") || RESERVED.contains(provider)) {
            throw value.error(
                    "must be a provider's id, or another name than wallet and outside, in at most 64 lower-case letters, digits, - and _");
        }
        boolean stored = value.location().isStored();
        Keys keys = value.keys();
        Optional<Value> simulate = keys.optional("simulate").filter(Value::flag);
        if (simulate.isPresent() && mode == MerchantConfig.Mode.LIVE) {
            throw simulate.get().error("cannot be true for a live merchant");
        }
        if (stored && mode == MerchantConfig.Mode.LIVE && keys.unread().containsKey("base_url")) {
            throw value.location()
                    .child("base_url")
                    .error("cannot be set for a live merchant, except in the configuration file");
        }
        return new ProviderAccount(
                provider,
                keys.optional("plugin", Value::text).orElse(provider),
                keys.optional("display_name", CheckoutConfig::readName),
                simulate.isPresent(),
                keys.optional("rate_limit", given -> count(given, MAX_STORED_RATE_LIMIT)),
                keys.optional("concurrency", given -> count(given, MAX_STORED_CONCURRENCY))
                        .or(() -> stored ? Optional.of(DEFAULT_STORED_CONCURRENCY) : Optional.empty()),
                keys.optional("backlog_limit", given -> count(given, MAX_STORED_BACKLOG))
                        .or(() -> stored ? Optional.of(DEFAULT_STORED_BACKLOG) : Optional.empty()),
                keys.optional("call_timeout", ProviderAccount::callTimeout),
                keys.optional("statement", StatementConfig::read).orElse(StatementFormat.PLAIN),
                new Bookkeeping(
                        keys.optional("shared", Value::flag).orElse(false),
                        keys.optional("max_fee_percent", Value::count).orElse(Bookkeeping.DEFAULT_MAX_FEE_PERCENT)),
                Section.of(value.location(), keys.unread()));
    }

    private static int count(Value value, int ceilingIfStored) {
        if (value.location().isStored() && value.count() > ceilingIfStored) {
            throw value.error("must be at most " + ceilingIfStored);
        }
        return value.count();
    }

    private static Duration callTimeout(Value value) {
        if (value.location().isStored() && value.duration().compareTo(MAX_STORED_CALL_TIMEOUT) > 0) {
            throw value.error("must be at most " + MAX_STORED_CALL_TIMEOUT.toMinutes() + "m");
        }
        return value.duration();
    }
}
