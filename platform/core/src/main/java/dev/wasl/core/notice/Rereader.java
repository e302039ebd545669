package dev.wasl.core.notice;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Evidence;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads unreadable notices again. They were verified when they came, and applying one twice does no harm. */
public final class Rereader {
    private static final int MAX_PROBLEMS = 100;

    /** @param problems by id, why the first of the notices that are still unreadable are so */
    public record Summary(int read, int unreadable, Map<String, String> problems) {}

    private final Database database;
    private final Writer writer;
    private final Context context;

    public Rereader(Database database, Writer writer, Context context) {
        this.database = database;
        this.writer = writer;
        this.context = context;
    }

    public Verdict run(Job<Task.Reread> job) {
        Optional<GatewayAccount<?>> account =
                context.merchants().get().account(job.task().account());
        account.ifPresent(this::reread);
        return account.isPresent() ? Verdict.FINISHED : Verdict.again(job.backoff(Duration.ofHours(1)));
    }

    /** The case that stands for an account's unreadable notices. */
    public Optional<String> openCase(GatewayAccount<?> account) {
        String topic = Evidence.unreadable(account.id(), "", "").topic();
        return database.read(sql -> sql.select(CASES.ID)
                .from(CASES)
                .where(CASES.MERCHANT.eq(account.merchant()), CASES.TOPIC.eq(topic), CASES.STATUS.eq("open"))
                .fetchOptional(CASES.ID));
    }

    /** Takes every notice that was unreadable when it came. One that still is opens a case. */
    public Summary reread(GatewayAccount<?> account) {
        Map<String, String> problems = new LinkedHashMap<>();
        int read = 0;
        int unreadable = 0;
        for (Optional<Evidence> next = nextUnreadable(account, "");
                next.isPresent();
                next = nextUnreadable(account, next.get().id())) {
            Optional<String> problem = apply(account, next.get());
            if (problem.isEmpty()) {
                read++;
            } else if (++unreadable <= MAX_PROBLEMS) {
                problems.put(next.get().id(), problem.get());
            }
        }
        return new Summary(read, unreadable, problems);
    }

    /** Returns the problem, if there still is one. */
    private <S> Optional<String> apply(GatewayAccount<S> account, Evidence evidence) {
        List<Finding> findings;
        try {
            findings = account.inTime(() -> account.provider().read(evidence.notice(), account.settings()))
                    .findings();
        } catch (Throwable e) {
            String problem = account.describe(e);
            Batcher.await(writer.raise(account.merchant(), Evidence.unreadable(account.id(), evidence.id(), problem)));
            return Optional.of(problem);
        }
        // The stored row keeps its problem, as history; this copy of it is only recognised as a repeat.
        evidence.row().setProblem(null);
        Batcher.await(writer.hear(evidence, findings));
        return Optional.empty();
    }

    /** One at a time, since each body can be large. */
    private Optional<Evidence> nextUnreadable(GatewayAccount<?> account, String after) {
        return database.read(sql -> sql.select(NOTICES, NOTICE_BODIES)
                .from(NOTICES)
                .join(NOTICE_BODIES)
                .on(NOTICE_BODIES.MERCHANT.eq(NOTICES.MERCHANT), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID))
                .where(
                        NOTICES.MERCHANT.eq(account.merchant()),
                        NOTICES.ACCOUNT_ID.eq(account.id()),
                        NOTICES.PROBLEM.isNotNull(),
                        NOTICES.ID.gt(after))
                .orderBy(NOTICES.ID)
                .limit(1)
                .fetchOptional(row -> new Evidence(row.value1(), row.value2())));
    }
}
