package dev.wasl.server.web;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.config.Network;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Who a request is from. It stands behind {@code Context.ip()}, so no route reads a forwarding header itself. */
record ClientAddresses(List<Network> trustedProxies) {
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[([^]]+)]|([\\d.]+))(?::\\d+)?");

    /**
     * Each proxy appends the address that it saw to {@code X-Forwarded-For}, and the client can write anything before
     * that. So the list is believed from its end, for as long as each step was taken by a trusted proxy.
     */
    String of(String peer, List<String> forwardedFor) {
        Optional<InetAddress> client = parse(peer);
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && client.filter(this::isTrusted).isPresent(); i--) {
            Optional<InetAddress> hop = parse(hops[i].strip());
            if (hop.isEmpty()) {
                break;
            }
            client = hop;
        }
        return client.map(InetAddress::getHostAddress).orElse(peer);
    }

    private boolean isTrusted(InetAddress address) {
        return trustedProxies.stream().anyMatch(proxies -> proxies.contains(address));
    }

    private static Optional<InetAddress> parse(String text) {
        Matcher parts = WITH_PORT.matcher(text);
        return Network.literal(parts.matches() ? requireNonNullElse(parts.group(1), parts.group(2)) : text);
    }
}
