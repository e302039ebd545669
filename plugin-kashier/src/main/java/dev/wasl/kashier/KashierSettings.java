package dev.wasl.kashier;

import dev.wasl.spi.Secret;
import java.util.List;

/** The secret key authorises calls. A payment API key signs webhooks, and the first also opens sessions. */
public record KashierSettings(
        String apiUrl, String refundUrl, String merchantId, Secret secretKey, List<Secret> paymentApiKeys) {}
