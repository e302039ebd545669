package dev.wasl.core.merchants;

import java.net.URI;

/**
 * Takes messages in Slack's format.
 *
 * @param stored whether the URL comes from the database, and not from the configuration file
 */
public record AlertWebhook(URI url, boolean stored) {}
