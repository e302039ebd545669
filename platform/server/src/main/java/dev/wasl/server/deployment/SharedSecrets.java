package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Pins;
import dev.wasl.core.schema.tables.records.AccountsRecord;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.Faults;
import dev.wasl.server.config.Location;
import dev.wasl.spi.Secret;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An API key or a signing secret says whose a request is, so only one merchant may have it. The one that had it first
 * keeps it. Where that cannot be told, none does.
 */
final class SharedSecrets {
    /** How sure it is that a secret is a merchant's own, from least to most. */
    private enum Ownership {
        NEVER_USED,
        USED,
        USED_WITH_THESE_KEYS,
        SERVING_WITH_IT
    }

    private final List<Plan> plans;
    private final Map<String, Plan> running;
    private final Pins pins;
    private final Map<Secret, List<Plan>> byApiKey = new HashMap<>();
    private final Map<Secret, List<AccountSettings<?>>> bySigningSecret = new HashMap<>();

    SharedSecrets(List<Plan> plans, Map<String, Plan> running, Pins pins) {
        this.plans = plans;
        this.running = running;
        this.pins = pins;
        for (Plan plan : plans) {
            plan.apiKeys()
                    .forEach(key -> byApiKey.computeIfAbsent(key, any -> new ArrayList<>())
                            .add(plan));
            for (AccountSettings<?> account : plan.accounts()) {
                account.usage()
                        .signingSecrets()
                        .forEach(secret -> bySigningSecret
                                .computeIfAbsent(secret, any -> new ArrayList<>())
                                .add(account));
            }
        }
    }

    /** The plans without the keys and accounts that lose a shared secret to another merchant. */
    List<Plan> resolve() {
        return plans.stream().map(this::resolve).toList();
    }

    private Plan resolve(Plan plan) {
        Faults found = new Faults(plan.config().id());
        List<Secret> apiKeys =
                plan.apiKeys().stream().filter(key -> keeps(plan, key, found)).toList();
        List<AccountSettings<?>> accounts = plan.accounts().stream()
                .filter(account ->
                        account.usage().signingSecrets().stream().allMatch(secret -> keeps(account, secret, found)))
                .toList();
        List<Fault> faults =
                Stream.concat(plan.faults().stream(), found.list().stream()).toList();
        return new Plan(
                plan.config(),
                plan.live(),
                plan.held(),
                apiKeys,
                plan.endpoints(),
                accounts,
                plan.providerIds(),
                faults);
    }

    private boolean keeps(Plan plan, Secret key, Faults found) {
        for (Plan other : byApiKey.getOrDefault(key, List.of())) {
            String otherId = other.config().id();
            if (!otherId.equals(plan.config().id()) && ownership(other, key).compareTo(ownership(plan, key)) >= 0) {
                Location part = plan.config().location().child("api_keys");
                found.add(part, part.error("holds a key that is also a key of merchant " + otherId));
                return false;
            }
        }
        return true;
    }

    /** Of accounts that were never used the first may keep it, since the others can have no payments to hear about. */
    private boolean keeps(AccountSettings<?> account, Secret secret, Faults found) {
        Ownership own = ownership(account, secret);
        boolean earlier = true;
        for (AccountSettings<?> other : bySigningSecret.getOrDefault(secret, List.of())) {
            if (other.claim().equals(account.claim())) {
                earlier = false;
            } else if (other.configured().plugin().equals(account.configured().plugin())
                    && !account.isDistinctFrom(other)) {
                int comparison = ownership(other, secret).compareTo(own);
                if (comparison > 0 || (comparison == 0 && (earlier || own != Ownership.NEVER_USED))) {
                    Location part = account.configured().settings().location();
                    found.add(
                            part,
                            part.error("shares its signing secret with merchant "
                                    + other.merchant().id() + ", so their notices could not be told apart"));
                    return false;
                }
            }
        }
        return true;
    }

    private Ownership ownership(Plan plan, Secret key) {
        Plan before = running.get(plan.config().id());
        if (before != null && before.apiKeys().contains(key)) {
            return Ownership.SERVING_WITH_IT;
        }
        return pins.isLive(plan.config().id()).isPresent() ? Ownership.USED : Ownership.NEVER_USED;
    }

    private Ownership ownership(AccountSettings<?> account, Secret secret) {
        var claim = account.claim();
        if (Optional.ofNullable(running.get(claim.merchant()))
                .flatMap(plan -> plan.account(claim.provider()))
                .filter(old -> old.usage().signingSecrets().contains(secret)
                        && old.scopes().equals(account.scopes()))
                .isPresent()) {
            return Ownership.SERVING_WITH_IT;
        }
        return pins.account(claim.merchant(), claim.provider(), claim.simulated())
                .filter(AccountsRecord::getUsed)
                .map(row -> claim.keys() != null && claim.keys().equals(row.getKeysFingerprint())
                        ? Ownership.USED_WITH_THESE_KEYS
                        : Ownership.USED)
                .orElse(Ownership.NEVER_USED);
    }
}
