package dev.wasl.paytabs;

import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

record PayTabsSettings(String baseUrl, boolean live, long profileId, List<Secret> serverKeys) {
    private static final Map<String, String> HOSTS = new TreeMap<>(Map.of(
            "egypt",
            "secure-egypt.paytabs.com",
            "global",
            "secure-global.paytabs.com",
            "iraq",
            "secure-iraq.paytabs.com",
            "jordan",
            "secure-jordan.paytabs.com",
            "kuwait",
            "secure-kuwait.paytabs.com",
            "morocco",
            "secure-morocco.paytabs.com",
            "oman",
            "secure-oman.paytabs.com",
            "qatar",
            "secure-doha.paytabs.com",
            "saudi_arabia",
            "secure.paytabs.sa",
            "uae",
            "secure.paytabs.com"));
    private static final Setting REGION = Setting.choice(
            "region",
            List.copyOf(HOSTS.keySet()),
            "The PayTabs site that issued the profile. A profile works on no other.");
    private static final Setting PROFILE_ID = Setting.of(
            "profile_id", Setting.Kind.NUMBER, "The number of the test or live profile, shown in the dashboard.");
    private static final Setting SERVER_KEY = Setting.of(
            "server_key",
            Setting.Kind.SIGNING_SECRETS,
            "The profile's Server Key, among the dashboard's API keys. It is not the Client Key or a mobile SDK's.");
    static final List<Setting> DESCRIPTION = List.of(REGION, PROFILE_ID, SERVER_KEY);

    static PayTabsSettings read(Settings settings) {
        return new PayTabsSettings(
                settings.baseUrl("https://" + HOSTS.get(settings.text(REGION))),
                settings.live(),
                Long.parseLong(settings.text(PROFILE_ID)),
                settings.signingSecrets(SERVER_KEY.name()));
    }
}
