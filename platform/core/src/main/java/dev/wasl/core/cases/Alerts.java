package dev.wasl.core.cases;

import static dev.wasl.core.schema.Tables.CASES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.AlertWebhook;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.CaseFormat;
import dev.wasl.core.store.Commit;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a person of new cases by ways that do not depend on the merchant's own endpoint. */
public record Alerts(Database database, Environment environment, HttpClients http) {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    /** A merchant gets at most one message in this time, so a flood is a trickle. */
    private static final Duration QUIET = Duration.ofMinutes(1);

    private static final int BATCH_SIZE = 10_000;

    public static void log(Commit commit) {
        for (StoredEvent recorded : commit.events()) {
            if (recorded.event() instanceof Event.CaseOpened opened
                    && !RestoreCases.isAboutRestore(opened.supportCase())) {
                Case supportCase = opened.supportCase();
                LOG.error(
                        "Case {} ({}) of {}{} needs a person: {}",
                        supportCase.id(),
                        EnumNames.of(supportCase.kind()),
                        recorded.stream().merchant(),
                        supportCase.payment() == null ? "" : " on " + supportCase.payment(),
                        Excerpt.of(supportCase.summary()));
            }
        }
    }

    /**
     * Has each webhook hear of a restore once. Of the merchants that share one, only the first one's case is left to be
     * alerted.
     */
    public List<NewJob> announceRestore(NewCase restore) {
        LOG.error("Every merchant has a case that needs a person: {}", restore.summary());
        Collection<String> first = environment.merchants().get().all().stream()
                .filter(merchant -> merchant.alertWebhook() != null)
                .collect(Collectors.toMap(
                        Merchant::alertWebhook, Merchant::id, BinaryOperator.minBy(Comparator.<String>naturalOrder())))
                .values();
        Instant now = environment.now();
        database.write(sql -> sql.update(CASES)
                .set(CASES.ALERTED_AT, now)
                .where(CASES.ALERTED_AT.isNull(), CASES.TOPIC.eq(restore.topic()))
                .and(CASES.MERCHANT.ne(DSL.all(first.toArray(String[]::new))))
                .execute());
        return first.stream()
                .map(merchant -> new NewJob(
                        merchant,
                        environment.ids().next("job"),
                        Lane.chores(merchant).name(),
                        new Task.Alert(),
                        now,
                        "alert"))
                .toList();
    }

    public JobResult alert(Job<Task.Alert> job) {
        Instant now = environment.now();
        Condition ours = CASES.MERCHANT.eq(job.merchant());
        List<Case> fresh = database.read(sql -> sql.selectFrom(CASES)
                .where(ours, CASES.ALERTED_AT.isNull())
                .orderBy(CASES.ID)
                .limit(BATCH_SIZE)
                .fetch(row -> CaseFormat.read(row.getData())));
        List<Case> open = fresh.stream().filter(Case::isOpen).toList();
        AlertWebhook webhook =
                environment.merchant(job.merchant()).map(Merchant::alertWebhook).orElse(null);
        if (webhook != null && !open.isEmpty()) {
            Instant last = database.read(sql -> sql.select(CASES.ALERTED_AT)
                    .from(CASES)
                    .where(ours, CASES.ALERTED_AT.isNotNull())
                    .orderBy(CASES.ID.desc())
                    .limit(1)
                    .fetchOptional(CASES.ALERTED_AT)
                    .orElse(Instant.EPOCH));
            if (now.isBefore(last.plus(QUIET))) {
                return JobResult.again(Duration.between(now, last.plus(QUIET)));
            }
            if (!send(webhook, job.merchant(), open)) {
                return JobResult.again(job.backoff(Duration.ofMinutes(30)));
            }
        }
        String[] ids = fresh.stream().map(each -> each.id().value()).toArray(String[]::new);
        database.write(sql -> sql.update(CASES)
                .set(CASES.ALERTED_AT, now)
                .where(ours, CASES.ID.eq(DSL.any(ids)))
                .execute());
        return fresh.size() == BATCH_SIZE ? JobResult.again(QUIET) : JobResult.FINISHED;
    }

    private boolean send(AlertWebhook webhook, String merchant, List<Case> cases) {
        StringBuilder text = new StringBuilder(
                cases.stream().allMatch(RestoreCases::isAboutRestore)
                        ? "Wasl: a new case for every merchant"
                        : "Wasl: " + cases.size() + (cases.size() == 1 ? " new case" : " new cases") + " for "
                                + merchant);
        cases.stream()
                .collect(Collectors.groupingBy(Case::kind, TreeMap::new, Collectors.toList()))
                .forEach((kind, same) -> text.append(
                        "\n• " + EnumNames.of(kind) + (same.size() == 1 ? ": " : " × " + same.size() + ", such as: ")
                                + same.get(0).summary()));
        text.append("\n" + environment.urls().base() + "/console");
        // These three would otherwise make a link or a mention of the gateway's text.
        String escaped =
                text.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        Database.requireNoConnection();
        String problem;
        try {
            int status = http.of(webhook.stored())
                    .send(Http.Request.of("POST", webhook.url().toString()).json(Map.of("text", escaped)))
                    .status();
            if (status / 100 == 2) {
                return true;
            }
            problem = "HTTP " + status;
        } catch (Http.NoAnswer e) {
            problem = "no answer";
        }
        LOG.error("The alert webhook of {} failed, and will be tried again: {}", merchant, problem);
        return false;
    }
}
