package dev.wasl.server.config;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The addresses that share their first bits with the given one. */
public record Network(InetAddress address, int prefixLength) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern LITERAL =
            Pattern.compile("(?:" + OCTET + "\\.){3}" + OCTET + "|[0-9a-fA-F]*:[0-9a-fA-F:.]+");
    private static final Pattern FORM = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?");
    private static final String PROBLEM = "must be an IP address, or a range such as 10.0.0.0/8";

    static Network read(Value value) {
        return parse(value.text()).orElseThrow(() -> value.error(PROBLEM));
    }

    public static Network of(String range) {
        return parse(range).orElseThrow();
    }

    private static Optional<Network> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return (parts.matches() ? literal(parts.group(1)) : Optional.<InetAddress>empty()).flatMap(address -> {
            int bits = address.getAddress().length * Byte.SIZE;
            int prefixLength = parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
            return prefixLength > bits ? Optional.empty() : Optional.of(new Network(address, prefixLength));
        });
    }

    /** Only literals pass, so reading one never asks a name server. */
    public static Optional<InetAddress> literal(String text) {
        try {
            return LITERAL.matcher(text).matches() ? Optional.of(InetAddress.getAllByName(text)[0]) : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public boolean contains(InetAddress other) {
        byte[] ours = address.getAddress();
        byte[] theirs = other.getAddress();
        int differingBits =
                new BigInteger(1, ours).xor(new BigInteger(1, theirs)).bitLength();
        return ours.length == theirs.length && differingBits <= ours.length * Byte.SIZE - prefixLength;
    }
}
