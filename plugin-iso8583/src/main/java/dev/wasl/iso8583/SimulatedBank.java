package dev.wasl.iso8583;

import static dev.wasl.iso8583.Message.ACQUIRER;
import static dev.wasl.iso8583.Message.AMOUNT;
import static dev.wasl.iso8583.Message.APPROVAL_CODE;
import static dev.wasl.iso8583.Message.CURRENCY;
import static dev.wasl.iso8583.Message.LOCAL_DATE;
import static dev.wasl.iso8583.Message.LOCAL_TIME;
import static dev.wasl.iso8583.Message.MERCHANT;
import static dev.wasl.iso8583.Message.NETWORK_CODE;
import static dev.wasl.iso8583.Message.ORIGINAL;
import static dev.wasl.iso8583.Message.PROCESSING_CODE;
import static dev.wasl.iso8583.Message.REFERENCE;
import static dev.wasl.iso8583.Message.SENT_AT;
import static dev.wasl.iso8583.Message.TERMINAL;
import static dev.wasl.iso8583.Message.TOKEN;
import static dev.wasl.iso8583.Message.TRACE_NUMBER;
import static dev.wasl.iso8583.ResponseCode.APPROVED;
import static dev.wasl.iso8583.ResponseCode.NO_ORIGINAL;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A bank's switch. It files each sale under its retrieval reference. A token that ends in 99 and two more digits is
 * answered with those as the response code, except that with 68 it is approved and never answered.
 */
final class SimulatedBank implements Simulator<Iso8583Settings> {
    private static final List<Integer> ECHOED = List.of(
            TOKEN,
            PROCESSING_CODE,
            AMOUNT,
            SENT_AT,
            TRACE_NUMBER,
            LOCAL_TIME,
            LOCAL_DATE,
            ACQUIRER,
            REFERENCE,
            TERMINAL,
            MERCHANT,
            CURRENCY,
            NETWORK_CODE,
            ORIGINAL);

    private static final Map<String, Currency> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toMap(Currency::getNumericCodeAsString, currency -> currency, (one, other) -> one));

    @Override
    public Map<String, Object> settings(String seed) {
        String digits = Codec.zeroFilled(Math.floorMod(seed.hashCode(), 10_000_000), 7);
        return Json.object(
                "host",
                "127.0.0.1",
                "port",
                "9",
                "tls",
                "false",
                "terminal_id",
                "T" + digits,
                "merchant_id",
                "M" + digits,
                "acquirer_id",
                "123456",
                "token_prefixes",
                List.of("999"));
    }

    @Override
    public String cardToken() {
        return "9990000000000001";
    }

    @Override
    public Http.Response answer(Iso8583Settings settings, Till till, Http.Request request) {
        Message message;
        try {
            message = settings.message(request.body()).orElseThrow(() -> new Malformed("there is no message"));
        } catch (Malformed e) {
            return Http.Response.json(400, Map.of("message", String.valueOf(e.getMessage())));
        }
        String code;
        synchronized (till) {
            code = perform(settings, till, message);
        }
        Message answer = message.answer(code, ECHOED);
        boolean financial = Set.of("0100", "0200").contains(message.type());
        if (financial && code.equals(APPROVED)) {
            answer = answer.with(APPROVAL_CODE, approvalCode(message.get(REFERENCE)));
        }
        boolean silent = message.isAnswer() || (financial && askedFor(message).equals(ResponseCode.TOO_LATE));
        return new Http.Response(200, Map.of(), silent ? new byte[0] : settings.frame(answer));
    }

    private static String perform(Iso8583Settings settings, Till till, Message request) {
        if (request.type().startsWith("08")) {
            return APPROVED;
        }
        try {
            if (!request.get(TERMINAL).strip().equals(settings.terminal().id().strip())) {
                return "58";
            }
            return switch (request.type()) {
                case "0100" -> sell(till, request, Set.of(Sale.Rule.SINGLE_ATTEMPT, Sale.Rule.HOLD));
                case "0200" ->
                    isRefund(request) ? refund(till, request) : sell(till, request, Set.of(Sale.Rule.SINGLE_ATTEMPT));
                case "0220", "0221" -> complete(till, request);
                case "0400", "0401", "0420", "0421" -> reverse(till, request);
                default -> ResponseCode.UNSUPPORTED;
            };
        } catch (Malformed e) {
            return "30";
        }
    }

    /** It does not look for duplicates, so a purchase that is sent twice debits twice. */
    private static String sell(Till till, Message request, Set<Sale.Rule> rules) {
        String reference = request.get(REFERENCE);
        Map<String, String> details = Map.of("token", request.get(TOKEN), "original", nameOf(request));
        String filedAs = till.find(reference).isPresent()
                ? reference + " again " + till.sales().size()
                : reference;
        Sale sale = till.open(filedAs, amount(request), till.now().plus(Duration.ofDays(31)), null, details, rules)
                .orElseThrow();
        String code = askedFor(request).equals(ResponseCode.TOO_LATE) ? APPROVED : askedFor(request);
        till.attempt(
                sale.number(),
                new ResponseCode(code).movesMoney() ? Transaction.Status.SUCCEEDED : Transaction.Status.FAILED);
        return code;
    }

    private static String complete(Till till, Message request) {
        Optional<Sale> sale = original(till, request)
                .filter(held -> request.find(APPROVAL_CODE).equals(Optional.of(approvalCode(held.reference()))));
        boolean repeated = request.type().equals("0221")
                && sale.flatMap(Sale::charge)
                        .filter(charge -> nameOf(request).equals(charge.requestId()))
                        .isPresent();
        return repeated
                        || sale.flatMap(held -> till.capture(
                                        held.number(), amount(request).minor(), nameOf(request)))
                                .isPresent()
                ? APPROVED
                : "12";
    }

    private static String refund(Till till, Message request) {
        return referredTo(till, request)
                        .flatMap(sale ->
                                till.refund(sale.number(), amount(request).minor(), nameOf(request)))
                        .isPresent()
                ? APPROVED
                : "13";
    }

    private static String reverse(Till till, Message request) {
        Optional<Transaction> standing = isRefund(request)
                ? till.sales().stream()
                        .flatMap(sale -> sale.transactions().stream())
                        .filter(each -> each.kind() == Transaction.Kind.REFUND
                                && originalOf(request).equals(each.requestId()))
                        .findFirst()
                : original(till, request).map(sale -> sale.transactions().get(0));
        if (standing.isEmpty()) {
            return NO_ORIGINAL;
        } else if (standing.get().status() == Transaction.Status.FAILED) {
            return "21";
        }
        till.settle(standing.get(), Transaction.Status.FAILED);
        return APPROVED;
    }

    private static Optional<Sale> original(Till till, Message request) {
        return till.find(request.get(REFERENCE))
                .filter(sale -> originalOf(request).equals(sale.details().get("original")));
    }

    /** A refund has a retrieval reference of its own, so only field 90 names its sale. */
    private static Optional<Sale> referredTo(Till till, Message refund) {
        String original = originalOf(refund);
        return till.sales().stream()
                .filter(sale -> original.equals(sale.details().get("original")))
                .findFirst();
    }

    /** Its trace number and time, which field 90 of a later message quotes. */
    private static String nameOf(Message request) {
        return request.get(TRACE_NUMBER) + request.get(SENT_AT);
    }

    private static String originalOf(Message request) {
        return request.get(ORIGINAL).substring(4, 20);
    }

    private static boolean isRefund(Message request) {
        return request.get(PROCESSING_CODE).equals(Operation.REFUND.processingCode);
    }

    private static String askedFor(Message request) {
        return request.find(TOKEN)
                .filter(token -> token.matches("\\d+99\\d\\d"))
                .map(token -> token.substring(token.length() - 2))
                .orElse(APPROVED);
    }

    private static String approvalCode(String reference) {
        return "A" + reference.substring(7, 12);
    }

    private static Money amount(Message request) {
        return new Money(
                Long.parseLong(request.get(AMOUNT)),
                CURRENCIES.getOrDefault(request.get(CURRENCY), Currency.getInstance("XXX")));
    }

    @Override
    public List<Notice> notices(Iso8583Settings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        return List.of();
    }

    @Override
    public String chargeId(Sale sale) {
        return sale.reference();
    }
}
