package dev.wasl.core.write;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Details;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.rules.Command;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.thread.Pause;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Group commit: whatever is waiting goes into one transaction, and each caller is answered after it commits. A future
 * fails with a {@link Refusal} or an {@link InvalidField} if nothing was done, and with a {@link DataAccessException}
 * if the commit is in doubt. It completes on the writer's thread, so do nothing slow in a callback.
 */
public final class Writer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);
    private static final int CAPACITY = 8192;
    private static final int TRIES_ALONE = 4;
    private static final int TRIES_IN_AN_OUTAGE = 30;
    private static final Duration RUSH_LASTS = Duration.ofSeconds(2);

    private final Database database;
    private final Context context;
    private final Batcher<Input, Result> batcher;
    private final List<Consumer<Commit>> listeners = new CopyOnWriteArrayList<>();
    private volatile long rushEndsAt = System.nanoTime();

    public Writer(Database database, Context context) {
        this.database = database;
        this.context = context;
        this.batcher = new Batcher<Input, Result>("wasl-writer", CAPACITY, this::commit).withRushHelper("wasl-writer");
    }

    public void onCommit(Consumer<Commit> listener) {
        listeners.add(listener);
    }

    /** Whether requests have lately been piling up. Wasl's own work does not count, since nobody waits for it. */
    public boolean isRushed() {
        return rushEndsAt - System.nanoTime() > 0;
    }

    public CompletableFuture<Result.Stored> hear(Evidence evidence, List<Finding> findings) {
        return hear(evidence, findings, null);
    }

    /** A notice that anyone who has seen it can copy. */
    public CompletableFuture<Result.Stored> hear(
            Evidence evidence, List<Finding> findings, @Nullable SignedText signedText) {
        return batcher.submit(new Input.Heard(evidence, findings, signedText)).thenApply(Result.Stored.class::cast);
    }

    public CompletableFuture<Result.Receipt> create(
            String merchant, Command.Create create, Details details, Caller caller) {
        List<ReferenceKey> references = Stream.ofNullable(create.reference())
                .map(reference -> new ReferenceKey(reference, create.intent().account(), merchant))
                .toList();
        return ask(new Input.Ordered(merchant, create.intent().order(), create, caller, references, details));
    }

    /** The order says only which one is meant; the command is decided on its state under the lock. */
    public CompletableFuture<Result.Receipt> command(Order order, Command command, Caller caller) {
        List<ReferenceKey> references = List.of();
        if (command instanceof Command.RenewCheckout renew) {
            references = keys(order, renew.payment(), List.of(renew.reference()));
        } else if (command instanceof Command.CheckoutOpened opened) {
            references = keys(order, opened.payment(), opened.checkout().references());
        }
        return ask(new Input.Ordered(order.merchant(), order.name(), command, caller, references, null));
    }

    /**
     * Wasl's own command, for a worker that can wait. Returns the order as it left it. It outlasts a short outage,
     * because what a gateway has just answered may be known nowhere else.
     */
    public Order apply(Order order, Command command) {
        for (int attempt = 1; ; attempt++) {
            try {
                return Batcher.await(command(order, command, Caller.WASL)).order();
            } catch (DataAccessException | Refusal e) {
                boolean passing =
                        e instanceof Refusal refusal ? refusal.code() == Refusal.Code.OVERLOADED : Database.isOutage(e);
                if (!passing || attempt == TRIES_IN_AN_OUTAGE || !Pause.of(Duration.ofSeconds(1))) {
                    throw e;
                }
            }
        }
    }

    public CompletableFuture<Result.Receipt> close(
            String merchant, String caseId, Case.Resolution resolution, Caller caller) {
        return ask(new Input.Closed(merchant, caseId, resolution, caller));
    }

    public CompletableFuture<?> raise(String merchant, Incident incident) {
        return batcher.submit(new Input.Raised(merchant, incident));
    }

    /** For trouble that will be met again, so that a case which cannot be written now need not fail its caller. */
    public void report(String merchant, Incident incident) {
        try {
            Batcher.await(raise(merchant, incident));
        } catch (DataAccessException | Refusal e) {
            LOG.warn("A case of {} could not be opened this time: {}", merchant, Database.describe(e));
        }
    }

    private CompletableFuture<Result.Receipt> ask(Input.Asked asked) {
        return batcher.submit(asked).thenApply(Result.Receipt.class::cast);
    }

    private static List<ReferenceKey> keys(Order order, String payment, List<String> references) {
        int account = order.payment(payment).intent().account();
        return references.stream()
                .map(reference -> new ReferenceKey(reference, account, order.merchant()))
                .toList();
    }

    /** If the batch fails, its members are tried apart, so that one bad input fails alone. */
    private void commit(List<Batcher.Item<Input, Result>> items) {
        if (items.stream().filter(item -> item.input().isRequest()).count() >= Batcher.RUSH) {
            rushEndsAt = System.nanoTime() + RUSH_LASTS.toNanos();
        }
        try {
            commitTogether(items);
        } catch (RuntimeException together) {
            if (Database.isUnreachable(together)) {
                throw together;
            }
            items.forEach(this::commitAlone);
        }
    }

    /** An outage is thrown on, which fails the rest of the batch without each waiting for a connection in turn. */
    private void commitAlone(Batcher.Item<Input, Result> item) {
        for (int attempt = 1; !item.result().isDone(); attempt++) {
            try {
                commitTogether(List.of(item));
            } catch (RuntimeException failure) {
                if (Database.isOutage(failure)) {
                    LOG.error("Nothing can be written: {}", Database.describe(failure));
                    throw failure;
                }
                if (attempt == TRIES_ALONE || !Database.isRace(failure)) {
                    LOG.error(
                            "A write for {} failed: {}",
                            item.input().merchant(),
                            Database.describe(failure),
                            failure instanceof DataAccessException ? null : failure);
                    item.result().completeExceptionally(failure);
                }
            }
        }
    }

    private void commitTogether(List<Batcher.Item<Input, Result>> items) {
        List<Input> inputs = items.stream().map(Batcher.Item::input).toList();
        List<Result> results = new ArrayList<>();
        Commit commit = database.writeByKey(pipeline -> {
            Batch batch = new Batch(pipeline, context, inputs);
            inputs.forEach(input -> results.add(batch.take(input)));
            return batch.write();
        });
        listeners.forEach(listener -> listener.accept(commit));
        for (int i = 0; i < items.size(); i++) {
            if (results.get(i) instanceof Result.Refused refused) {
                items.get(i).result().completeExceptionally(refused.reason());
            } else {
                items.get(i).result().complete(results.get(i));
            }
        }
    }

    @Override
    public void close() {
        batcher.close();
    }
}
