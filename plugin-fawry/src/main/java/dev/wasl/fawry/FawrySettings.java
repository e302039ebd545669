package dev.wasl.fawry;

import dev.wasl.spi.Secret;

/** One account. The key is the first of {@code secure_key}, which signs requests. */
record FawrySettings(String baseUrl, String merchantCode, Secret key) {}
