package dev.wasl.testkit;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes the statuses in a simulator's messages. A simulator says only what its author thought of, so this shows how
 * the plugin reads the words that the author did not.
 */
final class Rewording {
    static final String UNLISTED_WORD = "UNHEARD_OF";
    static final List<String> AUTHORIZED = spellings("AUTHORIZED", "AUTHORISED");
    static final List<String> NOT_SUCCEEDED = spellings("PENDING", "FAILED");
    static final List<String> UNCLEAR = spellings("TIMED_OUT", "TIMEDOUT", "TIMEOUT", "UNKNOWN", UNLISTED_WORD);

    private static final String UNLISTED_CODE = "98761";
    private static final Pattern STATUS = Pattern.compile("(?i).*(status|state|result|outcome)");
    private static final Pattern CODE = Pattern.compile("(?i).*(status|code|result)");

    private Rewording() {}

    /** The members whose names and values look like a status in words. */
    static Stream<Field> statuses(byte[] body) {
        return fields(body)
                .filter(field -> STATUS.matcher(field.name()).matches()
                        && field.text().matches("(?!true$|false$|null$)[A-Za-z][A-Za-z_ -]*"));
    }

    static Stream<Field> fields(byte[] body) {
        return Field.of(notice(body)).stream();
    }

    static byte[] replace(byte[] body, Stream<Field> fields, String value) {
        Notice changed = notice(body);
        for (Field field : fields.toList()) {
            changed = field.edit().apply(changed, value);
        }
        return changed.body();
    }

    /** Puts this word in place of every status. For "failed" and "pending" it also sets the flags that say the same. */
    static UnaryOperator<Http.Response> saying(String word) {
        return answer -> {
            byte[] body = replace(answer.body(), statuses(answer.body()), word);
            if (word.equalsIgnoreCase("failed")) {
                body = replace(body, flags(body, "success|succeeded|ok|approved"), "false");
            } else if (word.equalsIgnoreCase("pending")) {
                body = replace(body, flags(body, "pending"), "true");
            }
            return withBody(answer, body);
        };
    }

    /** Puts a number that no gateway lists in place of every numeric code. */
    static Http.Response withUnlistedCodes(Http.Response answer) {
        Stream<Field> codes = fields(answer.body())
                .filter(field ->
                        CODE.matcher(field.name()).matches() && field.text().matches("-?\\d+"));
        return withBody(answer, replace(answer.body(), codes, UNLISTED_CODE));
    }

    /** What each notice says, and then an inquiry, once every body is changed in this way. No signature is checked. */
    static <S> Map<String, List<Finding>> read(SimulatedOrder<S> order, UnaryOperator<byte[]> change) {
        SimulatedGateway<S> gateway = order.gateway();
        TestAccount<S> merchant = gateway.merchant();
        Map<String, List<Finding>> readings = new LinkedHashMap<>();
        for (Notice genuine : gateway.notices()) {
            Notice notice = Field.withBody(genuine, change.apply(genuine.body()));
            Reading reading;
            try {
                reading = merchant.provider().read(notice, merchant.settings());
            } catch (Malformed unreadable) {
                reading = Reading.of().storing(unreadable.redactedBody().orElse(notice.body()));
            }
            readings.put("notice " + (readings.size() + 1), gateway.storable(notice, reading));
        }
        if (merchant.provider().inquiries().isPresent()) {
            Outcome<List<Finding>> answer = gateway.filtering(
                    (response, changed) -> withBody(response, change.apply(response.body())),
                    () -> order.inquire(null));
            readings.put("an inquiry", Outcomes.value(answer).orElse(List.of()));
        }
        return readings;
    }

    private static Stream<Field> flags(byte[] body, String names) {
        return fields(body)
                .filter(field -> field.name().matches("(?i).*[/ ](is_?)?(" + names + ")")
                        && field.text().matches("true|false"));
    }

    private static Http.Response withBody(Http.Response answer, byte[] body) {
        return new Http.Response(answer.status(), answer.headers(), body);
    }

    private static Notice notice(byte[] body) {
        return new Notice(Map.of(), "", body, SimulatedGateway.NOW);
    }

    private static List<String> spellings(String... words) {
        return Stream.of(words)
                .flatMap(word -> Stream.of(
                        word,
                        word.toLowerCase(Locale.ROOT),
                        word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT)))
                .toList();
    }
}
