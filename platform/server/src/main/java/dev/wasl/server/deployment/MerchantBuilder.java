package dev.wasl.server.deployment;

import dev.wasl.core.merchants.AlertWebhook;
import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.merchants.Registrations;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the core's model of a merchant from its {@link Plan}. */
public record MerchantBuilder(
        Registrations registrations, HttpClients gateways, Simulations simulations, MerchantStore store) {
    /** A simulator keeps them in the memory that all merchants share. */
    private static final int MAX_STORED_SIMULATED_SALES = 2000;

    private record StoredLogo(@Override String mediaType, MerchantStore store, String merchant) implements Brand.Logo {
        @Override
        public byte[] bytes() {
            return store.logo(merchant);
        }
    }

    /** @param before the merchant that it replaces, whose unchanged accounts keep what their gateways have said */
    Merchant build(Config config, Plan plan, @Nullable StoredMerchant stored, Pins pins, @Nullable Merchant before) {
        MerchantConfig configured = plan.config();
        List<Registration> running = Stream.ofNullable(before)
                .flatMap(merchant -> merchant.accounts().values().stream())
                .map(GatewayAccount::registration)
                .toList();
        Map<String, GatewayAccount<?>> accounts = new TreeMap<>();
        for (AccountSettings<?> account : plan.accounts()) {
            accounts.put(
                    account.configured().provider(),
                    account(registrations.register(account.claim(), pins, running), account, stored));
        }
        AlertWebhook alerts = configured
                .alertWebhook()
                .map(url -> new AlertWebhook(URI.create(url.reveal()), stored != null))
                .or(() -> config.alertWebhook().map(url -> new AlertWebhook(URI.create(url.reveal()), false)))
                .orElse(null);
        return new Merchant(
                configured.id(),
                plan.live(),
                plan.held(),
                configured.timezone(),
                configured.surplus() == MerchantConfig.Surplus.HOLD,
                configured.returnSchemes(),
                Collections.unmodifiableMap(accounts),
                stored == null ? configured.brand() : brand(configured.brand(), stored),
                configured.ways(),
                stored == null ? plan.endpoints() : endpoints(plan, stored),
                alerts,
                stored == null ? null : stored.partner(),
                stored == null
                        ? plan.apiKeys().stream().map(ApiKey::configured).toList()
                        : stored.keys().stream()
                                .map(key -> new ApiKey(key.hash(), key.scopes()))
                                .toList(),
                stored != null,
                stored != null && stored.profile().suspended());
    }

    private Brand brand(Brand configured, StoredMerchant stored) {
        String type = stored.profile().logoType();
        return type == null
                ? configured
                : new Brand(configured.name(), configured.color(), new StoredLogo(type, store, stored.id()));
    }

    /** A stored endpoint keeps its id when its URL changes, so the events that wait for it follow. */
    private static List<Endpoint> endpoints(Plan plan, StoredMerchant stored) {
        return stored.endpoints().stream()
                .flatMap(saved -> plan.endpoints().stream()
                        .filter(read -> read.url().toString().equals(saved.url()))
                        .map(read -> new Endpoint(
                                saved.id(), read.url(), read.secrets(), read.events(), true, saved.overlapEnds())))
                .toList();
    }

    private <S> GatewayAccount<S> account(
            Registration registration, AccountSettings<S> account, @Nullable StoredMerchant stored) {
        Provider<S> provider = account.provider();
        ProviderAccount configured = account.configured();
        String merchant = account.merchant().id();
        GatewayAccount.Limits limits = new GatewayAccount.Limits(
                configured.rateLimit().orElse(configured.simulate() ? 0 : account.callsPerSecond()),
                configured.concurrency().orElse(GatewayAccount.Limits.DEFAULT_CONCURRENCY),
                configured.backlogLimit().orElse(GatewayAccount.Limits.DEFAULT_BACKLOG),
                configured.callTimeout().orElse(GatewayAccount.Limits.DEFAULT_CALL_TIMEOUT),
                account.firstPoll());
        Http http = configured.simulate()
                ? simulations.play(
                        registration.account(), merchant, configured.provider(), provider, account.settings())
                : gateways.of(stored != null);
        if (stored != null && http instanceof SimulatedGateway simulated) {
            simulated.till().keepAtMost(MAX_STORED_SIMULATED_SALES);
        }
        return new GatewayAccount<>(
                registration,
                merchant,
                configured.provider(),
                configured.displayName().orElse(null),
                provider,
                account.settings(),
                account.usage().signingSecrets(),
                account.masker(),
                http,
                limits,
                account.guard(),
                configured.bookkeeping(),
                stored == null
                        ? null
                        : new GatewayAccount.Stored(
                                stored.account(configured.provider())
                                        .orElseThrow()
                                        .seniority(),
                                configured.settings().values().containsKey("base_url")));
    }
}
