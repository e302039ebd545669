package dev.wasl.iso8583;

import static dev.wasl.iso8583.Message.NETWORK_CODE;
import static dev.wasl.iso8583.Message.SENT_AT;
import static dev.wasl.iso8583.Message.TRACE_NUMBER;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connection;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One account's link to its bank. It signs on when a request needs it, and sends no request before the bank accepts. It
 * never signs off, since a bank may take that to end the terminal's connections from other hosts too.
 */
final class Link implements Connection {
    private static final String SIGN_ON = "001";
    private static final String SIGN_OFF = "002";
    private static final String CUT_OVER = "201";
    private static final String ECHO = "301";

    private static final int MAX_MISSED_ECHOES = 2;

    private final Iso8583Settings settings;
    private final Connector.Services host;
    private final Exchanges exchanges = new Exchanges();
    private volatile CompletableFuture<Outcome<Session>> signOn =
            completedFuture(new Outcome.TryLater<>("the link is not up yet", null));

    Link(Iso8583Settings settings, Connector.Services host) {
        this.settings = settings;
        this.host = host;
    }

    /** A name for a request, once the link could take it. */
    Outcome<Trace> trace() {
        return session()
                .then(session -> exchanges.size() < settings.maxInFlight()
                        ? new Outcome.Done<>(Trace.next(host))
                        : new Outcome.TryLater<>(settings.maxInFlight() + " requests are waiting for the bank", null));
    }

    /**
     * @param beforeSend may throw, to keep the request from leaving
     * @param late takes an answer that comes after the result was unknown
     */
    CompletableFuture<Outcome<Message>> send(Message request, Runnable beforeSend, Consumer<Message> late) {
        Outcome<CompletableFuture<Outcome<Message>>> sent = session().map(session -> {
            beforeSend.run();
            return session.send(request, late);
        });
        return sent instanceof Outcome.Done<CompletableFuture<Outcome<Message>>> done
                ? done.value()
                : completedFuture(sent.then(CompletableFuture::join));
    }

    void alert(String subject, String summary) {
        host.alert(subject, summary);
    }

    @Override
    public Outcome<?> check() {
        return session().then(session -> session.manage(ECHO).join());
    }

    @Override
    public void tick() {
        Session session = signedOn(signOn);
        if (session != null) {
            session.echoIfIdle();
        }
    }

    /** Callers that come during a sign-on share its result, so that a bank which is down gets one try and not one each. */
    private Outcome<Session> session() {
        CompletableFuture<Outcome<Session>> next = new CompletableFuture<>();
        CompletableFuture<Outcome<Session>> current;
        boolean down;
        synchronized (this) {
            down = signOn.isDone() && signedOn(signOn) == null;
            current = down ? next : signOn;
            signOn = current;
        }
        if (down) {
            try {
                next.complete(new Session().signOn());
            } catch (Http.NoAnswer e) {
                next.complete(new Outcome.TryLater<>(String.valueOf(e.getMessage()), null));
            } finally {
                next.complete(new Outcome.TryLater<>("signing on failed", null));
            }
        }
        return current.join();
    }

    private static @Nullable Session signedOn(CompletableFuture<Outcome<Session>> attempt) {
        return attempt.isDone() && attempt.join() instanceof Outcome.Done<Session> done && done.value().open
                ? done.value()
                : null;
    }

    /** One channel, from its sign-on to its end. */
    private final class Session implements Channel.Listener {
        /** The bank may speak before dialling has returned. */
        private final CompletableFuture<Channel> channel = new CompletableFuture<>();

        private volatile boolean open = true;
        private volatile Instant heardAt = host.clock().instant();
        private int missedEchoes;

        Outcome<Session> signOn() {
            channel.complete(host.dial(this));
            boolean accepted = false;
            try {
                Outcome<Message> outcome = manage(SIGN_ON).join();
                accepted = outcome instanceof Outcome.Done;
                if (outcome instanceof Outcome.Unknown<Message> silence) {
                    return new Outcome.TryLater<>("signing on failed: " + silence.reason(), null);
                }
                return outcome.map(answer -> this);
            } finally {
                if (!accepted) {
                    channel.join().close();
                }
            }
        }

        /** A network management request, which is done only if the bank approves it. */
        CompletableFuture<Outcome<Message>> manage(String code) {
            Trace trace = Trace.next(host);
            Message request = Message.of("0800")
                    .with(SENT_AT, trace.sentAt())
                    .with(TRACE_NUMBER, trace.number())
                    .with(NETWORK_CODE, code);
            return send(request, late -> {})
                    .thenApply(outcome -> outcome.then(answer -> {
                        ResponseCode said = ResponseCode.of(answer);
                        return said.approves()
                                ? new Outcome.Done<>(answer)
                                : new Outcome.TryLater<>(
                                        "the bank answered network request " + code + " with " + said,
                                        null,
                                        said.blamesAccount());
                    }));
        }

        CompletableFuture<Outcome<Message>> send(Message request, Consumer<Message> late) {
            byte[] frame = settings.frame(request);
            CompletableFuture<Outcome<Message>> answer =
                    exchanges.expect(request, this, settings.timeout(), late).orElse(null);
            if (answer == null) {
                return completedFuture(new Outcome.TryLater<>("a request with the same trace number is waiting", null));
            }
            try {
                channel.join().send(frame);
                return answer;
            } catch (Http.NoAnswer e) {
                String reason = String.valueOf(e.getMessage());
                exchanges.abandon(this, reason);
                return e.mayHaveLeft() ? answer : completedFuture(new Outcome.TryLater<>(reason, null));
            }
        }

        void echoIfIdle() {
            if (Duration.between(heardAt, host.clock().instant()).abs().compareTo(settings.echoInterval()) < 0) {
                missedEchoes = 0;
            } else if (!(manage(ECHO).join() instanceof Outcome.Done) && ++missedEchoes >= MAX_MISSED_ECHOES) {
                channel.join().close();
            }
        }

        @Override
        public void received(byte[] frame) {
            heardAt = host.clock().instant();
            try {
                settings.message(frame).ifPresent(this::take);
            } catch (Malformed e) {
                // Nothing in it can be believed, so the request that it may answer times out.
                host.alert(
                        "unreadable",
                        "A message from the bank could not be read: " + e.getMessage()
                                + ". Check the account's settings against the bank's specification.");
            }
        }

        private void take(Message message) {
            if (!message.isAnswer()) {
                answer(message);
            } else if (!exchanges.deliver(message)
                    && Set.of("0110", "0210").contains(message.type())
                    && ResponseCode.of(message).movesMoney()) {
                // It may repeat the answer to a request that another host booked, so reversing it could lose money.
                String reference = message.find(Message.REFERENCE).orElse("none");
                host.alert(
                        "approval " + reference,
                        "The bank approved a request that this host does not know, with retrieval reference "
                                + reference + " and trace number "
                                + message.find(TRACE_NUMBER).orElse("none")
                                + ". It was neither booked nor reversed. Look it up at the bank.");
            }
        }

        private void answer(Message request) {
            String code =
                    request.type().startsWith("08") ? request.find(NETWORK_CODE).orElse("") : "";
            boolean understood = Set.of(SIGN_ON, SIGN_OFF, CUT_OVER, ECHO).contains(code);
            if (!understood) {
                host.alert(
                        "request " + request.type(),
                        "The bank sent a request that Wasl does not support: " + (request.type() + " " + code).strip()
                                + ".");
            }
            channel.join()
                    .send(settings.frame(request.answer(
                            understood ? ResponseCode.APPROVED : ResponseCode.UNSUPPORTED,
                            List.of(SENT_AT, TRACE_NUMBER, NETWORK_CODE))));
            if (code.equals(SIGN_OFF)) {
                channel.join().close();
            }
        }

        @Override
        public void closed(String reason) {
            open = false;
            exchanges.abandon(this, reason);
        }
    }
}
