package dev.wasl.core.store;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Order;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sleep;
import dev.wasl.spi.InvalidField;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one way in: every event and ledger entry is written here. Whatever is waiting goes into one transaction (a group
 * commit), and each caller is answered after it commits.
 */
public final class Writer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);
    private static final int CAPACITY = 8192;
    private static final int CASES_AT_ONCE = 500;
    private static final int ATTEMPTS_IN_A_RACE = 4;
    private static final int ATTEMPTS_IN_AN_OUTAGE = 30;

    private final Database database;
    private final Environment environment;
    private final Function<String, Integer> roomForJobs;
    private final Bursts bursts = new Bursts(System::nanoTime);
    private final Batcher<Write<?>, Object> usualQueue;

    /** A merchant in a burst waits here, so that it neither delays the others' writes nor fills their queue. */
    private final Batcher<Write<?>, Object> burstQueue;

    private final List<Consumer<Commit>> listeners = new CopyOnWriteArrayList<>();

    /** @param roomForJobs by lane, how many of its new jobs a transaction may claim. A listener must then run them */
    public Writer(Database database, Environment environment, Function<String, Integer> roomForJobs) {
        this.roomForJobs = roomForJobs;
        this.database = database;
        this.environment = environment;
        this.usualQueue = startQueue("wasl-writer");
        this.burstQueue = startQueue("wasl-burst-writer").yieldingWhile(bursts::othersAreWriting);
    }

    private Batcher<Write<?>, Object> startQueue(String name) {
        return new Batcher<Write<?>, Object>(name, CAPACITY, this::commitBatch).withOverflowThread(name);
    }

    /** The listener runs on the committing thread, and must not block or throw. */
    public void onCommit(Consumer<Commit> listener) {
        listeners.add(listener);
    }

    /**
     * The future fails with a {@link Rejection} or an {@link InvalidField} if nothing was done, and with a
     * {@link DataAccessException} if the commit is in doubt. It completes on the writer's thread, so do nothing slow in
     * a callback.
     */
    // Each item is completed with what its own write returned, and counting cannot fail.
    @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"})
    public <R> CompletableFuture<R> submit(Write<R> write) {
        String merchant = write.merchant();
        CompletableFuture<Object> result = (bursts.add(merchant) ? burstQueue : usualQueue).submit(write);
        result.whenComplete((value, failure) -> bursts.remove(merchant));
        return (CompletableFuture<R>) result;
    }

    public CompletableFuture<Receipt> submit(Order order, Command command, Caller caller) {
        return submit(new OrderWrite(order.merchant(), order.name(), command, caller));
    }

    /** For a job. It waits, and outlasts a short outage, because what a gateway has just answered may be known nowhere else. */
    public <R> R commit(Write<R> write) {
        for (int attempt = 1; ; attempt++) {
            try {
                return Batcher.await(submit(write));
            } catch (DataAccessException | Rejection e) {
                boolean temporary = e instanceof Rejection rejection
                        ? rejection.code() == Rejection.Code.OVERLOADED
                        : Database.isOutage(e);
                if (!temporary || attempt == ATTEMPTS_IN_AN_OUTAGE || !Sleep.of(Duration.ofSeconds(1))) {
                    throw e;
                }
            }
        }
    }

    /** {@linkplain #commit(Write) Commits} one of Wasl's own commands, and returns the order as it left it. */
    public Order commit(Order order, Command command) {
        return requireNonNull(commit(new OrderWrite(order.merchant(), order.name(), command, Caller.WASL))
                .order());
    }

    /** Commits on the caller's thread, for a write so large that it would hold up everyone's batch. */
    @SuppressWarnings("unchecked")
    public <R> R commitAlone(Write<R> write) {
        Batcher.Item<Write<?>, Object> item = new Batcher.Item<>(write, new CompletableFuture<>());
        retryAlone(item);
        return (R) Batcher.await(item.result());
    }

    /** Opens a case that belongs to no order, and waits for it to commit. */
    public void openCase(String merchant, NewCase newCase) {
        Batcher.await(submit(new OpenCase(merchant, newCase)));
    }

    /** The same for each of many merchants, a batch to a commit. */
    public void openCases(List<String> merchants, NewCase newCase) {
        for (int from = 0; from < merchants.size(); from += CASES_AT_ONCE) {
            merchants.subList(from, Math.min(from + CASES_AT_ONCE, merchants.size())).stream()
                    .map(merchant -> submit(new OpenCase(merchant, newCase)))
                    .toList()
                    .forEach(Batcher::await);
        }
    }

    /** Opens a case for trouble that will be met again, so that a case which cannot be written now need not fail its caller. */
    public void tryOpenCase(String merchant, NewCase newCase) {
        try {
            openCase(merchant, newCase);
        } catch (DataAccessException | Rejection e) {
            LOG.warn("A case of {} could not be opened this time: {}", merchant, Database.describe(e));
        }
    }

    private record OpenCase(@Override String merchant, NewCase newCase) implements Write<Boolean> {
        @Override
        public Boolean apply(WriteTransaction transaction) {
            transaction.openCase(merchant, newCase);
            return true;
        }
    }

    /** If the batch fails, its members are tried apart, so that one bad write fails alone. */
    private void commitBatch(List<Batcher.Item<Write<?>, Object>> items) {
        try {
            commitTogether(items);
        } catch (RuntimeException together) {
            if (Database.isUnreachable(together)) {
                throw together;
            }
            items.forEach(this::retryAlone);
        }
    }

    /** An outage is thrown on, which fails the rest of the batch without each waiting for a connection in turn. */
    private void retryAlone(Batcher.Item<Write<?>, Object> item) {
        for (int attempt = 1; !item.result().isDone(); attempt++) {
            try {
                commitTogether(List.of(item));
            } catch (RuntimeException failure) {
                if (Database.isOutage(failure)) {
                    LOG.error("Nothing can be written: {}", Database.describe(failure));
                    throw failure;
                }
                if (attempt == ATTEMPTS_IN_A_RACE || !Database.isRace(failure)) {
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

    private void commitTogether(List<Batcher.Item<Write<?>, Object>> items) {
        Locks locks = new Locks();
        items.forEach(item -> item.input().declare(locks));
        List<Runnable> answers = new ArrayList<>();
        Commit commit = database.writeByKey(pipeline -> {
            WriteTransaction transaction = new WriteTransaction(pipeline, environment, locks);
            for (Batcher.Item<Write<?>, Object> item : items) {
                try {
                    Object result = item.input().apply(transaction);
                    answers.add(() -> item.result().complete(result));
                } catch (Rejection | InvalidField rejected) {
                    answers.add(() -> item.result().completeExceptionally(rejected));
                }
            }
            return transaction.write(roomForJobs);
        });
        listeners.forEach(listener -> listener.accept(commit));
        answers.forEach(Runnable::run);
    }

    @Override
    public void close() {
        usualQueue.close();
        burstQueue.close();
    }
}
