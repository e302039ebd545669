package dev.wasl.core.merchants;

import java.util.List;

/**
 * A platform that onboards merchants and acts for them.
 *
 * @param endpoints they get the events of all its merchants
 */
public record Partner(String id, List<ApiKey> keys, List<Endpoint> endpoints) {
    public boolean owns(Merchant merchant) {
        return id.equals(merchant.partner());
    }

    @Override
    public String toString() {
        return id;
    }
}
