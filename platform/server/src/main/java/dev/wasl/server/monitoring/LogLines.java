package dev.wasl.server.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.slf4j.event.KeyValuePair;

/** An event as text or as a JSON object, with the same fields in both. */
public final class LogLines extends LayoutBase<ILoggingEvent> {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    /** Gateways, endpoints and Jetty all quote URLs in their errors, and a payer's page opens to whoever has its URL. */
    private static final Pattern PAYER_TOKEN =
            Pattern.compile("((?i:pay|checkout|join)(?:\\\\*/|%2[Ff]))(?:[0-9A-Za-z]{26}|[0-9A-Z]+)");
    /** Replaced, so that no one's text can pass for a line of the log. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private boolean json;

    public void setFormat(String format) {
        json = format.equalsIgnoreCase("json");
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        String time = TIME.format(event.getInstant());
        String logger = event.getLoggerName().substring(event.getLoggerName().lastIndexOf('.') + 1);
        String message = withoutTokens(String.valueOf(event.getFormattedMessage()));
        String trace = event.getThrowableProxy() == null
                ? null
                : withoutTokens(ThrowableProxyUtil.asString(event.getThrowableProxy()))
                        .strip();
        if (json) {
            Map<String, Object> line = Json.object(
                    "time",
                    time,
                    "level",
                    event.getLevel().toString(),
                    "logger",
                    logger,
                    "message",
                    message,
                    "exception",
                    trace);
            fields(event).forEach(line::putIfAbsent);
            return new String(Json.write(line), UTF_8) + "\n";
        }
        StringBuilder line = new StringBuilder(time + " " + event.getLevel() + " " + logger + ": ")
                .append(CONTROL.matcher(message).replaceAll(" "));
        fields(event)
                .forEach((name, value) ->
                        line.append(' ').append(name).append('=').append(value));
        if (trace != null) {
            trace.lines()
                    .forEach(part -> line.append("\n\t")
                            .append(CONTROL.matcher(part.strip()).replaceAll(" ")));
        }
        return line.append('\n').toString();
    }

    /** They are ids and names of Wasl's own making. */
    private static Map<String, String> fields(ILoggingEvent event) {
        Map<String, String> fields = new LinkedHashMap<>(event.getMDCPropertyMap());
        for (KeyValuePair pair : requireNonNullElse(event.getKeyValuePairs(), List.<KeyValuePair>of())) {
            fields.put(pair.key, Objects.toString(pair.value, ""));
        }
        fields.values().removeIf(value -> value == null || value.isEmpty());
        return fields;
    }

    private static String withoutTokens(String text) {
        return PAYER_TOKEN.matcher(text).replaceAll("$1" + Secret.MASK);
    }
}
