package dev.wasl.core.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.schema.tables.records.JobsRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    private final List<Runnable> threads = new ArrayList<>();
    private final List<Integer> ran = new ArrayList<>();
    private final List<Integer> lowAfter = new ArrayList<>();
    private final WorkerPool pool = new WorkerPool(threads::add, () -> lowAfter.add(ran.size()));

    @Test
    void jobsPastTheConcurrencyWaitForAThreadAndRunInTurn() {
        IntStream.range(0, 6).forEach(this::take);
        assertThat(threads).hasSize(2);

        threads.get(0).run();
        threads.get(1).run();

        assertThat(ran).containsExactly(0, 2, 3, 4, 5, 1);
        assertThat(lowAfter).containsExactly(4, 5, 6);
        take(6);
        assertThat(threads).hasSize(3);
    }

    private void take(int number) {
        JobsRecord row = new JobsRecord();
        row.setId("job" + number);
        pool.take(row, () -> ran.add(number), 2);
    }
}
