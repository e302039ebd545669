package dev.wasl.iso8583;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Setting.Kind;
import dev.wasl.spi.Settings;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * @param tls null for plain TCP
 * @param reversalType {@code 0420} or {@code 0400}
 * @param reversalKeepsTrace whether a reversal has its original's trace number
 */
record Iso8583Settings(
        String host,
        int port,
        @Nullable Tls tls,
        Terminal terminal,
        List<String> tokenPrefixes,
        Duration timeout,
        Duration echoInterval,
        int maxInFlight,
        Duration holdLength,
        Framing framing,
        Codec codec,
        String reversalType,
        boolean reversalKeepsTrace) {

    /** What each request says of where it comes from. */
    record Terminal(String id, String merchant, String acquirer, String entryMode, String conditionCode, ZoneId zone) {}

    /** The host stops waiting after 45 seconds, and the link must stop first in order to report a late approval. */
    private static final Duration MAX_TIMEOUT = Duration.ofSeconds(40);

    private static final Setting HOST = Setting.of("host", Kind.TEXT, "The name or address of the bank's switch.");
    private static final Setting PORT = Setting.of("port", Kind.NUMBER, "Its TCP port.");
    private static final Setting TERMINAL_ID =
            Setting.of("terminal_id", Kind.TEXT, "Field 41, from the bank: up to 8 characters.");
    private static final Setting MERCHANT_ID =
            Setting.of("merchant_id", Kind.TEXT, "Field 42, from the bank: up to 15 characters.");
    private static final Setting ACQUIRER_ID =
            Setting.of("acquirer_id", Kind.NUMBER, "Field 32, from the bank: up to 11 digits.");
    private static final Setting TOKEN_PREFIXES = Setting.of(
            "token_prefixes",
            Kind.TEXT,
            "The digits that your tokens start with, as a list or with commas. Any other number is refused.");
    private static final Setting TLS =
            choice("tls", "Turn it off only on a private line or in a VPN.", "true", "false");
    private static final Setting TLS_CA = Setting.of(
                    Tls.AUTHORITIES,
                    Kind.TEXT,
                    "The bank's own certificate authority, in PEM, trusted in place of the public ones.")
            .optional();
    private static final Setting TLS_CERTIFICATE = Setting.of(
                    Tls.CERTIFICATE, Kind.TEXT, "Your client certificate, in PEM, if the bank asks for one.")
            .optional();
    private static final Setting TLS_KEY = Setting.of(
                    Tls.KEY, Kind.SECRET, "Its private key, in PEM (unencrypted PKCS #8).")
            .optional();
    private static final Setting TIMEOUT = Setting.of(
                    "timeout",
                    Kind.TEXT,
                    "How long to wait for an answer, up to 40s. Make it longer than the bank's own timer.")
            .withDefault("30s");
    private static final Setting ECHO_INTERVAL = Setting.of(
                    "echo_interval", Kind.TEXT, "How long the bank may be silent before Wasl sends an echo.")
            .withDefault("30s");
    private static final Setting MAX_IN_FLIGHT = Setting.of(
                    "max_in_flight", Kind.NUMBER, "How many requests one host may have unanswered. Others stay queued.")
            .withDefault("25000");
    private static final Setting HOLD_DAYS = Setting.of(
                    "hold_days", Kind.NUMBER, "How many days the bank keeps a hold.")
            .withDefault("7");
    private static final Setting TIMEZONE = Setting.of(
                    "timezone", Kind.TEXT, "The zone of the local time in fields 12 and 13, such as Africa/Cairo.")
            .withDefault("UTC");
    private static final Setting ENTRY_MODE =
            Setting.of("entry_mode", Kind.NUMBER, "Field 22.").withDefault("012");
    private static final Setting CONDITION_CODE =
            Setting.of("condition_code", Kind.NUMBER, "Field 25.").withDefault("59");
    private static final Setting LENGTH_PREFIX = choice(
            "length_prefix",
            "How a frame gives its length. The digit is a number of bytes, and inclusive means that they count themselves.",
            Stream.of(Framing.Prefix.values())
                    .map(each -> each.name().toLowerCase(Locale.ROOT))
                    .toArray(String[]::new));
    private static final Setting HEADER = Setting.of(
                    "header",
                    Kind.TEXT,
                    "Bytes to send between the length and the message, in hexadecimal, such as a TPDU.")
            .optional();
    private static final Setting CHARSET = choice("charset", "How text is written.", "ascii", "ebcdic");
    private static final Setting DIGITS =
            choice("digits", "How numbers and the lengths of fields are written.", "text", "bcd");
    private static final Setting BITMAP =
            choice("bitmap", "How bitmaps and binary fields are written.", "binary", "hex");
    private static final Setting REVERSAL =
            choice("reversal", "The message that reverses a request or releases a hold.", "0420", "0400");
    private static final Setting REVERSAL_TRACE =
            choice("reversal_trace", "Which trace number a reversal has in field 11.", "new", "original");
    private static final Setting MAC = choice(
            "mac",
            "The retail MAC of ANSI X9.19 on every message, with all 8 bytes or the first 4.",
            "none",
            "retail8",
            "retail4");
    private static final Setting MAC_KEY = Setting.of(
                    "mac_key", Kind.SECRET, "The MAC's key, as 32 hexadecimal digits.")
            .optional();

    static final List<Setting> DESCRIPTION = List.of(
            HOST,
            PORT,
            TERMINAL_ID,
            MERCHANT_ID,
            ACQUIRER_ID,
            TOKEN_PREFIXES,
            TLS,
            TLS_CA,
            TLS_CERTIFICATE,
            TLS_KEY,
            TIMEOUT,
            ECHO_INTERVAL,
            MAX_IN_FLIGHT,
            HOLD_DAYS,
            TIMEZONE,
            ENTRY_MODE,
            CONDITION_CODE,
            LENGTH_PREFIX,
            HEADER,
            CHARSET,
            DIGITS,
            BITMAP,
            REVERSAL,
            REVERSAL_TRACE,
            MAC,
            MAC_KEY);

    static Iso8583Settings read(Settings settings) {
        // It means nothing without HTTP, but the host sets it for every simulated account.
        settings.optionalText("base_url");
        return new Iso8583Settings(
                matching(settings, HOST, "[\\w.:-]{1,253}", "a host's name or address, without a scheme or a port"),
                number(settings, PORT, 65_535),
                tls(settings),
                new Terminal(
                        matching(settings, TERMINAL_ID, "[ -~]{1,8}", "at most 8 ASCII characters"),
                        matching(settings, MERCHANT_ID, "[ -~]{1,15}", "at most 15 ASCII characters"),
                        matching(settings, ACQUIRER_ID, "\\d{1,11}", "at most 11 digits"),
                        matching(settings, ENTRY_MODE, "\\d{3}", "3 digits"),
                        matching(settings, CONDITION_CODE, "\\d{2}", "2 digits"),
                        zone(settings)),
                tokenPrefixes(settings),
                duration(settings, TIMEOUT, MAX_TIMEOUT),
                duration(settings, ECHO_INTERVAL, Duration.ofHours(1)),
                number(settings, MAX_IN_FLIGHT, 100_000),
                Duration.ofDays(number(settings, HOLD_DAYS, 31)),
                new Framing(
                        Framing.Prefix.valueOf(settings.text(LENGTH_PREFIX).toUpperCase(Locale.ROOT)),
                        header(settings)),
                new Codec(
                        settings.text(CHARSET).equals("ascii") ? ISO_8859_1 : Charset.forName("IBM037"),
                        settings.text(DIGITS).equals("bcd"),
                        settings.text(BITMAP).equals("hex"),
                        mac(settings)),
                settings.text(REVERSAL),
                settings.text(REVERSAL_TRACE).equals("original"));
    }

    byte[] frame(Message message) {
        return framing.wrap(codec.pack(message));
    }

    /** Empty for a keep-alive. */
    Optional<Message> message(byte[] frame) {
        return Optional.of(framing.unwrap(frame))
                .filter(packed -> packed.length > 0)
                .map(codec::unpack);
    }

    /** Cards start with 2 to 6, and there only a whole range of six digits can be set aside for tokens. */
    private static List<String> tokenPrefixes(Settings settings) {
        List<String> prefixes = settings.list(TOKEN_PREFIXES.name());
        if (!prefixes.stream().allMatch(prefix -> prefix.matches("[01789]\\d{2,11}|[2-6]\\d{5,11}"))) {
            throw new InvalidField(
                    TOKEN_PREFIXES.name(),
                    "must each be 3 to 12 digits, and at least 6 if the first is 2 to 6, as a card number's is");
        }
        return prefixes;
    }

    private static @Nullable Tls tls(Settings settings) {
        Tls tls = new Tls(
                settings.optionalText(TLS_CA.name()).orElse(null),
                settings.optionalText(TLS_CERTIFICATE.name()).orElse(null),
                settings.optionalSecret(TLS_KEY.name()).orElse(null));
        boolean on = settings.text(TLS).equals("true");
        if (!tls.equals(new Tls(null, null, null))) {
            if (!on) {
                throw new InvalidField(TLS.name(), "must be true where a certificate is given");
            }
            tls.context();
        }
        return on ? tls : null;
    }

    private static @Nullable Mac mac(Settings settings) {
        String kind = settings.text(MAC);
        Optional<Secret> key = settings.optionalSecret(MAC_KEY.name());
        if (kind.equals("none")) {
            if (key.isPresent()) {
                throw new InvalidField(MAC.name(), "must name the MAC that mac_key is for");
            }
            return null;
        }
        return new RetailMac(
                key.filter(given -> given.reveal().matches("\\p{XDigit}{32}"))
                        .orElseThrow(() -> new InvalidField(MAC_KEY.name(), "must be 32 hexadecimal digits")),
                kind.equals("retail4") ? 4 : 8);
    }

    private static String header(Settings settings) {
        String header = settings.optionalText(HEADER.name()).orElse("");
        if (!header.matches("(\\p{XDigit}{2}){0,64}")) {
            throw new InvalidField(HEADER.name(), "must be at most 64 bytes in hexadecimal");
        }
        return header;
    }

    private static ZoneId zone(Settings settings) {
        try {
            return ZoneId.of(settings.text(TIMEZONE));
        } catch (DateTimeException e) {
            throw new InvalidField(TIMEZONE.name(), "must be a time zone, such as Africa/Cairo");
        }
    }

    private static Duration duration(Settings settings, Setting setting, Duration longest) {
        String text = matching(settings, setting, "[1-9]\\d{0,6}m?s", "a time such as 30s or 500ms");
        Duration time =
                Duration.ofMillis(Long.parseLong(text.replaceAll("\\D", "")) * (text.endsWith("ms") ? 1 : 1000));
        if (time.compareTo(longest) > 0) {
            throw new InvalidField(setting.name(), "must be at most " + longest.toSeconds() + "s");
        }
        return time;
    }

    private static int number(Settings settings, Setting setting, int most) {
        long number = Long.parseLong(settings.text(setting));
        if (number < 1 || number > most) {
            throw new InvalidField(setting.name(), "must be from 1 to " + most);
        }
        return (int) number;
    }

    private static String matching(Settings settings, Setting setting, String pattern, String described) {
        String value = settings.text(setting);
        if (!value.matches(pattern)) {
            throw new InvalidField(setting.name(), "must be " + described);
        }
        return value;
    }

    /** The first is the default. */
    private static Setting choice(String name, String help, String... choices) {
        return Setting.choice(name, List.of(choices), help).withDefault(choices[0]);
    }
}
