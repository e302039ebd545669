package dev.wasl.paymob;

import dev.wasl.spi.InvalidField;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

enum Region {
    EGYPT("accept", "EGP", "Africa/Cairo"),
    KSA("ksa", "SAR", "Asia/Riyadh"),
    UAE("uae", "AED", "Asia/Dubai"),
    OMAN("oman", "OMR", "Asia/Muscat");

    final String url;
    final String currency;
    final ZoneId zone;

    Region(String subdomain, String currency, String zone) {
        this.url = "https://" + subdomain + ".paymob.com";
        this.currency = currency;
        this.zone = ZoneId.of(zone);
    }

    static Region named(String key) {
        return Stream.of(values())
                .filter(region -> region.key().equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new InvalidField("region", "must be egypt, ksa, uae or oman"));
    }

    static List<String> keys() {
        return Stream.of(values()).map(Region::key).toList();
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
