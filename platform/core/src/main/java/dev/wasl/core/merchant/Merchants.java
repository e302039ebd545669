package dev.wasl.core.merchant;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One consistent view of the configuration. */
public final class Merchants {
    private final Map<String, Merchant> merchants = new LinkedHashMap<>();
    private final Map<Integer, GatewayAccount<?>> accounts = new HashMap<>();
    private final Map<String, List<GatewayAccount<?>>> accountsByProvider = new HashMap<>();

    public Merchants(List<Merchant> configured) {
        for (Merchant merchant : configured) {
            merchants.put(merchant.id(), merchant);
            for (GatewayAccount<?> account : merchant.accounts().values()) {
                accounts.put(account.id(), account);
                accountsByProvider
                        .computeIfAbsent(account.providerId(), any -> new ArrayList<>())
                        .add(account);
            }
        }
    }

    public Collection<Merchant> all() {
        return Collections.unmodifiableCollection(merchants.values());
    }

    public Optional<Merchant> merchant(String id) {
        return Optional.ofNullable(merchants.get(id));
    }

    public Optional<GatewayAccount<?>> account(int id) {
        return Optional.ofNullable(accounts.get(id));
    }

    public List<GatewayAccount<?>> accountsOf(String provider) {
        return Collections.unmodifiableList(accountsByProvider.getOrDefault(provider, List.of()));
    }
}
