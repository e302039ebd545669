package dev.wasl.iso8583;

import static dev.wasl.iso8583.Message.ACQUIRER;
import static dev.wasl.iso8583.Message.AMOUNT;
import static dev.wasl.iso8583.Message.CONDITION_CODE;
import static dev.wasl.iso8583.Message.CURRENCY;
import static dev.wasl.iso8583.Message.ENTRY_MODE;
import static dev.wasl.iso8583.Message.EXPIRY;
import static dev.wasl.iso8583.Message.LOCAL_DATE;
import static dev.wasl.iso8583.Message.LOCAL_TIME;
import static dev.wasl.iso8583.Message.MERCHANT;
import static dev.wasl.iso8583.Message.ORIGINAL;
import static dev.wasl.iso8583.Message.PROCESSING_CODE;
import static dev.wasl.iso8583.Message.REFERENCE;
import static dev.wasl.iso8583.Message.RESPONSE_CODE;
import static dev.wasl.iso8583.Message.SENT_AT;
import static dev.wasl.iso8583.Message.TERMINAL;
import static dev.wasl.iso8583.Message.TOKEN;
import static dev.wasl.iso8583.Message.TRACE_NUMBER;
import static java.util.Objects.requireNonNull;

import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The one message that a call sends, under the trace that the host has committed for it. */
final class Call {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HHmmss", Locale.ROOT);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("MMdd", Locale.ROOT);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("yyMM", Locale.ROOT);

    private final Account<Iso8583Settings> account;
    private final Iso8583Settings settings;
    private final Link link;
    private final Dispatch dispatch;
    private final Trace trace;

    Call(Account<Iso8583Settings> account) {
        this.account = account;
        this.settings = account.settings();
        this.link = account.connection(Link.class);
        this.dispatch = requireNonNull(account.dispatch(), "the host gave no trace");
        this.trace = Trace.parse(dispatch.trace());
    }

    Trace trace() {
        return trace;
    }

    /** A new transaction, with a retrieval reference of its own. */
    Message request(Operation operation, Money amount) {
        return about(trace, operation, operation.type, amount);
    }

    /** One that goes on with the original, and keeps its retrieval reference and local time. */
    Message followUp(String type, Money amount) {
        return namingOriginal(
                about(Trace.parse(original().trace()), Operation.of(original().kind()), type, amount));
    }

    /** The reason goes only into an advice. */
    Message reversal(Money amount, String reason) {
        return followUp(settings.reversalType(), amount)
                .with(
                        TRACE_NUMBER,
                        (settings.reversalKeepsTrace() ? Trace.parse(original().trace()) : trace).number())
                .with(RESPONSE_CODE, settings.reversalType().equals("0420") ? reason : null);
    }

    Message namingOriginal(Message message) {
        Trace named = Trace.parse(original().trace());
        String acquirer = Codec.zeroFilled(Long.parseLong(settings.terminal().acquirer()), 11);
        return message.with(
                ORIGINAL,
                Operation.of(original().kind()).type + named.number() + named.sentAt() + acquirer + "0".repeat(11));
    }

    private Dispatch.Original original() {
        Dispatch.Original original = dispatch.original();
        if (original == null) {
            throw new Http.NoAnswer("the payment was not made over this link", false);
        }
        return original;
    }

    private Message about(Trace transaction, Operation operation, String type, Money amount) {
        Iso8583Settings.Terminal terminal = settings.terminal();
        ZonedDateTime local = transaction.at().atZone(terminal.zone());
        Secret token = dispatch.token();
        YearMonth expires = dispatch.expires();
        return Message.of(type)
                .with(TOKEN, token == null ? null : token.reveal())
                .with(PROCESSING_CODE, operation.processingCode)
                .with(AMOUNT, Codec.zeroFilled(amount.minor(), 12))
                .with(SENT_AT, trace.sentAt())
                .with(TRACE_NUMBER, trace.number())
                .with(LOCAL_TIME, TIME.format(local))
                .with(LOCAL_DATE, DATE.format(local))
                .with(EXPIRY, expires == null ? null : MONTH.format(expires))
                .with(ENTRY_MODE, terminal.entryMode())
                .with(CONDITION_CODE, terminal.conditionCode())
                .with(ACQUIRER, terminal.acquirer())
                .with(REFERENCE, transaction.reference())
                .with(TERMINAL, terminal.id())
                .with(MERCHANT, terminal.merchant())
                .with(CURRENCY, amount.currency().getNumericCodeAsString());
    }

    /** Sends a request, which is never repeated. It is done if the bank approves all of it, or declines the card. */
    CompletableFuture<Outcome<Message>> ask(Message request) {
        Consumer<byte[]> approvedLate = dispatch.approvedLate();
        return link.send(request, account.beforeSend(), late -> {
                    if (ResponseCode.of(late).movesMoney()) {
                        approvedLate.accept(late.evidence());
                    }
                })
                .thenApply(outcome -> outcome.then(answer -> judge(request, answer)));
    }

    /** Sends a completion, as a repeat if it may have been sent before. */
    Outcome<Message> complete(Message completion) {
        return advise(completion).then(answer -> judge(completion, answer));
    }

    /** Sends a reversal, as a repeat if it may have been sent before. It is done once nothing of the original stands. */
    Outcome<Message> undo(Message reversal) {
        return advise(reversal).then(answer -> {
            ResponseCode code = ResponseCode.of(answer);
            return code.value().equals(ResponseCode.APPROVED) || code.findsNothing()
                    ? new Outcome.Done<>(answer)
                    : new Outcome.Unknown<>("the bank answered the reversal with " + code);
        });
    }

    private Outcome<Message> advise(Message advice) {
        return link.send(dispatch.repeat() ? advice.asRepeat() : advice, account.beforeSend(), late -> {})
                .join();
    }

    private Outcome<Message> judge(Message request, Message answer) {
        ResponseCode code = ResponseCode.of(answer);
        if (code.approves()) {
            boolean asSent = List.of(AMOUNT, CURRENCY).stream()
                    .allMatch(field ->
                            answer.find(field).map(request.get(field)::equals).orElse(true));
            return asSent
                    ? new Outcome.Done<>(answer)
                    : new Outcome.Unknown<>("the bank approved another amount or currency");
        } else if (code.advice().isPresent()) {
            return new Outcome.Done<>(answer);
        } else if (code.blamesAccount()) {
            return new Outcome.Refused<>("the bank answered with " + code, true);
        } else if (code.blamesRequest()) {
            link.alert(
                    "code " + code.value(),
                    "The bank refused a " + request.type() + " with " + code
                            + ", which blames the request and not the card. Check the account's settings against the bank's specification.");
            return new Outcome.Refused<>("the bank answered with " + code);
        } else if (code.value().equals(ResponseCode.DUPLICATE)) {
            link.alert(
                    "duplicate " + trace.reference(),
                    "The bank took the request with retrieval reference " + request.get(REFERENCE)
                            + " for a duplicate. Check that nothing else uses this terminal, and that the bank undid no other transaction for it.");
        }
        return new Outcome.Unknown<>("the bank answered with " + code);
    }

    /** For what the bank must not decline. */
    static Outcome<Message> requireApproval(Message answer) {
        ResponseCode code = ResponseCode.of(answer);
        return code.approves()
                ? new Outcome.Done<>(answer)
                : new Outcome.Refused<>("the bank declined it with " + code);
    }

    static Inquiries.Answer showing(Message answer, List<String> references, Fact... facts) {
        return new Inquiries.Answer(List.of(Finding.of(references, List.of(facts))), answer.evidence());
    }
}
