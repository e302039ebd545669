package dev.wasl.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/** The stored forms of the values that events, jobs and parked findings share. A field that is null is left out. */
final class StoredForms {
    private StoredForms() {}

    /** Fields that the reader does not ask for are ignored, so a later release may add optional ones. */
    static <T> T read(String kind, int version, int newestKnown, JSON data, Function<Json, T> reader) {
        if (version > newestKnown) {
            throw UnreadableRecord.newer(kind, version);
        }
        try {
            return reader.apply(Json.parse(data.data().getBytes(UTF_8)));
        } catch (Malformed | InvalidField | DateTimeException e) {
            throw new UnreadableRecord(kind, version, String.valueOf(e.getMessage()));
        }
    }

    static @Nullable Map<String, Object> write(@Nullable Money money) {
        return money == null ? null : Json.object("minor", money.minor(), "currency", money.currency());
    }

    static Money money(Json in) {
        return Money.of(in.get("minor").integer(), in.get("currency").text());
    }

    static Map<String, Object> write(ChargeKey key) {
        return Json.object("payment", key.payment(), "id", key.id());
    }

    static ChargeKey chargeKey(Json in) {
        return new ChargeKey(payment(in), in.get("id").text());
    }

    /** From the member {@code payment}. */
    static PaymentId payment(Json in) {
        return new PaymentId(in.get("payment").text());
    }

    static Instant time(Json in) {
        return Instant.parse(in.text());
    }

    static <E extends Enum<E>> E constant(Json in, Class<E> type) {
        return EnumNames.parse(type, type.getSimpleName(), in.text());
    }

    static <T> @Nullable T optional(Json in, Function<Json, T> reader) {
        return in.isPresent() ? reader.apply(in) : null;
    }
}
