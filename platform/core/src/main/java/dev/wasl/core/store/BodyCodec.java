package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.BODY_DICTIONARIES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The stored form of a compressed body: one zlib stream of its headers, a zero byte, its query, a zero byte and itself. */
public final class BodyCodec {
    /** Select this beside a row of bodies, to {@link #expand} it. */
    public static final Field<byte[]> DICTIONARY = DSL.field(DSL.select(BODY_DICTIONARIES.CONTENT)
            .from(BODY_DICTIONARIES)
            .where(BODY_DICTIONARIES.ID.eq(NOTICE_BODIES.DICTIONARY)));

    private static final int SEPARATORS = 2;
    private static final int BUFFER_BYTES = 4096;

    private BodyCodec() {}

    /** The row as it was first stored, whether or not it has been compressed since. */
    public static NoticeBodiesRecord expand(NoticeBodiesRecord row, byte @Nullable [] dictionary) {
        if (row.getCompressed() == null) {
            return row;
        }
        byte[] joined = inflate(row, dictionary);
        String text = new String(joined, ISO_8859_1);
        int query = text.indexOf(0) + 1;
        int body = text.indexOf(0, query) + 1;
        return new NoticeBodiesRecord()
                .setMerchant(row.getMerchant())
                .setId(row.getId())
                .setHeaders(JSON.json(new String(joined, 0, query - 1, UTF_8)))
                .setQuery(new String(joined, query, body - query - 1, UTF_8))
                .setBody(Arrays.copyOfRange(joined, body, joined.length));
    }

    /** The result takes the place of evidence, so it is read back first. */
    static NoticeBodiesRecord compress(NoticeBodiesRecord row, @Nullable BodyDictionary dictionary) {
        byte[] joined = joined(row);
        byte[] preset = dictionary == null ? null : dictionary.content();
        NoticeBodiesRecord compressed = new NoticeBodiesRecord()
                .setMerchant(row.getMerchant())
                .setId(row.getId())
                .setSize(joined.length - SEPARATORS)
                .setDictionary(dictionary == null ? null : dictionary.id())
                .setCompressed(deflate(joined, preset));
        if (!Arrays.equals(joined(expand(compressed, preset)), joined)) {
            throw new IllegalStateException(row.getId() + " would not come back whole from compression");
        }
        return compressed;
    }

    /** No text in PostgreSQL can hold a zero byte. */
    static byte[] joined(NoticeBodiesRecord row) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.writeBytes((row.getHeaders().data() + '\0' + row.getQuery() + '\0').getBytes(UTF_8));
        joined.writeBytes(row.getBody());
        return joined.toByteArray();
    }

    private static byte[] deflate(byte[] bytes, byte @Nullable [] dictionary) {
        Deflater deflater = new Deflater();
        try {
            if (dictionary != null) {
                deflater.setDictionary(dictionary);
            }
            deflater.setInput(bytes);
            deflater.finish();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            byte[] buffer = new byte[BUFFER_BYTES];
            while (!deflater.finished()) {
                out.write(buffer, 0, deflater.deflate(buffer));
            }
            return out.toByteArray();
        } finally {
            deflater.end();
        }
    }

    private static byte[] inflate(NoticeBodiesRecord row, byte @Nullable [] dictionary) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(row.getCompressed());
            byte[] joined = new byte[row.getSize() + SEPARATORS];
            int length = inflater.inflate(joined);
            if (inflater.needsDictionary() && dictionary != null) {
                inflater.setDictionary(dictionary);
                length = inflater.inflate(joined);
            }
            if (!inflater.finished() || length != joined.length) {
                throw new DataFormatException("it is not of its stated size, or its dictionary is missing");
            }
            return joined;
        } catch (DataFormatException | IllegalArgumentException e) {
            throw new IllegalStateException("the compressed body " + row.getId() + " is damaged", e);
        } finally {
            inflater.end();
        }
    }
}
