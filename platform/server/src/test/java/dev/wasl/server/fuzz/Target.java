package dev.wasl.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.store.FindingFormat;
import dev.wasl.spi.notice.Finding;
import java.io.IOException;
import java.util.List;

/** A reader of bytes from outside. */
interface Target {
    /** Sound inputs to start from. */
    List<byte[]> seeds();

    /** False if the input was refused in the way that the reader should. Whatever it throws is a finding. */
    boolean take(byte[] input) throws IOException;

    /** Findings must come back from their stored form, in which PostgreSQL takes no NUL. */
    static void store(List<Finding> findings) {
        for (Finding finding : findings) {
            assertThat(FindingFormat.read(FindingFormat.write(finding)).toString())
                    .doesNotContain("\0");
        }
    }
}
