package dev.wasl.core.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.store.Task;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final String LANE = "checkouts/1";

    private final CompletableFuture<JobResult> answer = new CompletableFuture<>();
    private final CountDownLatch idle = new CountDownLatch(1);
    private final AtomicBoolean outOfThreads = new AtomicBoolean();
    private final JobHandlers handlers = new JobHandlers(any -> new Task.Alert());
    private final Workers workers = new Workers(
            new LanePolicy() {
                @Override
                public int concurrency(String lane) {
                    return lane.startsWith("paused") ? 0 : 3;
                }

                @Override
                public boolean prefetches(String lane) {
                    return !lane.startsWith("calls");
                }
            },
            handlers,
            work -> {
                if (outOfThreads.get()) {
                    throw new OutOfMemoryError("unable to create native thread");
                }
                return new Thread(work);
            });

    @BeforeEach
    void start() {
        handlers.add(Task.Alert.class, job -> answer.join());
        workers.onWantingWork(idle::countDown);
        workers.takeNewJobs(true);
    }

    @AfterEach
    void stop() {
        answer.complete(JobResult.FINISHED);
        workers.stop();
    }

    @Test
    void newJobsAreClaimedOnlyUpToTheLanesRoom() {
        workers.run(List.of(job("a", 1), job("b", 1)));

        assertThat(workers.roomForNew(LANE)).isEqualTo(1);
        assertThat(workers.roomForNew("checkouts/2")).isEqualTo(3);
        assertThat(workers.roomForNew("calls/1")).isZero();
        assertThat(workers.roomForNew("paused/1")).isZero();
    }

    @Test
    void noNewJobOvertakesABacklog() {
        workers.run(List.of(job("a", 1)));
        workers.markBacklogged(LANE);
        assertThat(workers.roomForNew(LANE)).isZero();
        assertThat(workers.roomIn(Set.of(LANE))).containsEntry(LANE, 2);

        workers.markCaughtUp(LANE);
        assertThat(workers.roomForNew(LANE)).isEqualTo(2);
    }

    @Test
    void noNewJobIsClaimedWhileNothingWouldRenewItsLease() {
        workers.takeNewJobs(false);

        assertThat(workers.roomForNew(LANE)).isZero();
    }

    @Test
    void twoAttemptsOfOneJobAreEachHeldAndEachEnded() throws InterruptedException {
        workers.run(List.of(job("a", 1), job("a", 2)));
        assertThat(workers.held(LANE::equals)).hasSize(2);

        answer.complete(JobResult.FINISHED);
        idle.await();

        assertThat(workers.takeEnded()).map(ended -> ended.row().getAttempts()).containsExactlyInAnyOrder(1, 2);
        assertThat(workers.isEmpty()).isTrue();
    }

    @Test
    void aJobThatGetsNoThreadIsNotHeldSoItsLeaseRunsOut() {
        outOfThreads.set(true);

        workers.run(List.of(job("a", 1)));

        assertThat(workers.isEmpty()).isTrue();
        assertThat(workers.roomForNew(LANE)).isEqualTo(3);
    }

    private static JobsRecord job(String id, int attempt) {
        return new JobsRecord()
                .setMerchant("shop")
                .setId(id)
                .setLane(LANE)
                .setKind("Alert")
                .setVersion(1)
                .setAttempts(attempt)
                .setHarmless(0);
    }
}
