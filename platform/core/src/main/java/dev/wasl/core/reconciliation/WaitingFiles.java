package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.WAITING_FILES;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.WaitingFilesRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Keeps an uploaded file while an operator chooses its columns. It may name customers, so it goes within the hour. */
public record WaitingFiles(Database database, Environment environment) {
    private static final Duration KEPT_FOR = Duration.ofMinutes(45);
    private static final int PART_BYTES = 1 << 20;
    private static final int MAX_PER_MERCHANT = 5;

    /** Returns its id. The merchant's oldest makes room if need be. */
    public String keep(String merchant, InputStream content) throws IOException {
        String id = environment.ids().next("file");
        database.write(sql -> sql.deleteFrom(WAITING_FILES)
                .where(
                        WAITING_FILES.MERCHANT.eq(merchant),
                        WAITING_FILES.ID.in(DSL.selectDistinct(WAITING_FILES.ID)
                                .from(WAITING_FILES)
                                .where(WAITING_FILES.MERCHANT.eq(merchant))
                                .orderBy(WAITING_FILES.ID.desc())
                                .offset(MAX_PER_MERCHANT - 1)))
                .execute());
        int part = 0;
        for (byte[] bytes = content.readNBytes(PART_BYTES); bytes.length > 0; bytes = content.readNBytes(PART_BYTES)) {
            WaitingFilesRecord row = new WaitingFilesRecord()
                    .setMerchant(merchant)
                    .setId(id)
                    .setPart(part++)
                    .setContent(bytes)
                    .setKeptAt(environment.now());
            database.write(sql -> sql.executeInsert(row));
        }
        return id;
    }

    /** Empty once it is gone. It reads one part at a time. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    public Optional<InputStream> open(String merchant, String id) {
        int parts = database.read(sql -> sql.fetchCount(WAITING_FILES, is(merchant, id)));
        Iterator<InputStream> each = IntStream.range(0, parts)
                .<InputStream>mapToObj(part -> new ByteArrayInputStream(database.read(
                                sql -> sql.fetchSingle(WAITING_FILES, is(merchant, id), WAITING_FILES.PART.eq(part)))
                        .getContent()))
                .iterator();
        return parts == 0
                ? Optional.empty()
                : Optional.of(new SequenceInputStream(new Enumeration<>() {
                    @Override
                    public boolean hasMoreElements() {
                        return each.hasNext();
                    }

                    @Override
                    public InputStream nextElement() {
                        return each.next();
                    }
                }));
    }

    public void drop(String merchant, String id) {
        database.write(
                sql -> sql.deleteFrom(WAITING_FILES).where(is(merchant, id)).execute());
    }

    public void dropOld() {
        database.write(sql -> sql.deleteFrom(WAITING_FILES)
                .where(WAITING_FILES.ID.in(DSL.select(WAITING_FILES.ID)
                        .from(WAITING_FILES)
                        .where(WAITING_FILES.KEPT_AT.lt(environment.now().minus(KEPT_FOR)))))
                .execute());
    }

    private static Condition is(String merchant, String id) {
        return WAITING_FILES.MERCHANT.eq(merchant).and(WAITING_FILES.ID.eq(id));
    }
}
