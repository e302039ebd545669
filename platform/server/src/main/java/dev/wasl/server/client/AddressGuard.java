package dev.wasl.server.client;

import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeLimit;
import dev.wasl.server.config.Network;
import dev.wasl.spi.InvalidField;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the URLs of stored merchants from reaching into the host's own network. */
public final class AddressGuard {
    /** The IANA special-purpose ranges that are not globally reachable, multicast, and Azure's platform address. */
    private static final List<Network> NOT_PUBLIC = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "168.63.129.16/32",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.0.2.0/24",
                    "192.88.99.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "198.51.100.0/24",
                    "203.0.113.0/24",
                    "224.0.0.0/3",
                    "2001::/23",
                    "2001:db8::/32",
                    "2002::/16",
                    "3fff::/20")
            .map(Network::of)
            .toList();

    private static final Network GLOBAL_IPV6 = Network.of("2000::/3");
    /** Its last four bytes are an IPv4 address, to which a gateway translates. */
    private static final Network NAT64 = Network.of("64:ff9b::/96");

    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(1);
    private static final String PROBLEM =
            "must not reach a loopback, private or link-local address, unless the host's allow_private_urls lists it";

    private final TimeLimit lookups = new TimeLimit(16);
    private volatile List<Network> allowed;

    /** A host that has an address which may not be reached. */
    public static final class PrivateAddress extends UnknownHostException {
        PrivateAddress() {
            super("its address is private, and allow_private_urls does not list it");
        }
    }

    public AddressGuard(List<Network> allowed) {
        this.allowed = allowed;
    }

    /** Takes up an edit of the configuration. */
    public void allow(List<Network> edited) {
        allowed = edited;
    }

    public boolean permits(InetAddress address) {
        return isPublic(address) || allowed.stream().anyMatch(network -> network.contains(address));
    }

    /** Connect to these very addresses, since a second lookup could give others. */
    public InetAddress[] resolve(String host) throws UnknownHostException {
        InetAddress[] addresses = InetAddress.getAllByName(host);
        if (!Stream.of(addresses).allMatch(this::permits)) {
            throw new PrivateAddress();
        }
        return addresses;
    }

    /** For a URL that is being saved. */
    public void requireAllowedUrl(String field, String url) {
        try {
            URI parsed = new URI(url).parseServerAuthority();
            if (parsed.getHost() == null || parsed.getPort() > 65_535) {
                throw new URISyntaxException("", "no host");
            }
            requireAllowed(field, parsed.getHost());
        } catch (URISyntaxException e) {
            throw new InvalidField(field, "must be a URL with a valid host and port");
        }
    }

    /** For a host that is being saved. A name that does not resolve now passes, since each connection is checked too. */
    public void requireAllowed(String field, String host) {
        boolean refused;
        try {
            refused = lookups.run(LOOKUP_TIMEOUT, () -> isRefused(host));
        } catch (TimeLimit.Abandoned | Rejection slow) {
            refused = false;
        }
        if (refused) {
            throw new InvalidField(field, PROBLEM);
        }
    }

    private boolean isRefused(String host) {
        try {
            resolve(host.matches("(?i)(.+\\.)?localhost\\.?") ? "localhost" : host);
            return false;
        } catch (UnknownHostException | IllegalArgumentException e) {
            // A number that is no plain address, such as 0x7f000001, is one to other resolvers.
            return e instanceof PrivateAddress || host.matches("(?i)\\[.*|(.*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");
        }
    }

    private static boolean isPublic(InetAddress address) {
        byte[] bytes = address.getAddress();
        if (NAT64.contains(address)) {
            try {
                return isPublic(InetAddress.getByAddress(Arrays.copyOfRange(bytes, 12, 16)));
            } catch (UnknownHostException e) {
                throw new AssertionError("four bytes are an address", e);
            }
        }
        return (bytes.length == 4 || GLOBAL_IPV6.contains(address))
                && NOT_PUBLIC.stream().noneMatch(network -> network.contains(address));
    }
}
