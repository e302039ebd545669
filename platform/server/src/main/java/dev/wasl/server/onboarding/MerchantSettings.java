package dev.wasl.server.onboarding;

import dev.wasl.core.merchants.Environment;

/**
 * All that can be done to a stored merchant. Nothing here authorises: its callers do. A change is in the activity log,
 * and serves on this host, by the time that its method returns.
 */
public record MerchantSettings(
        MerchantProfiles profiles, MerchantAccounts accounts, MerchantKeys keys, MerchantEndpoints endpoints) {
    public MerchantSettings(MerchantEditor editor, Probes probes, Environment environment) {
        this(
                new MerchantProfiles(editor, environment),
                new MerchantAccounts(editor, probes, environment),
                new MerchantKeys(editor, environment),
                new MerchantEndpoints(editor, probes, environment));
    }
}
