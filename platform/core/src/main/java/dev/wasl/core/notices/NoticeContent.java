package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import dev.wasl.core.database.Database;
import dev.wasl.core.store.BodyCodec;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Rejection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What a gateway sent, as it was kept. The body is fetched in chunks as it is read, and can be read once. */
public record NoticeContent(Map<String, String> headers, String query, InputStream body) {
    /** A body that is ever compressed is smaller than this. */
    private static final int CHUNK_BYTES = 256 << 10;

    /** A JSON string that is never whole in memory. */
    public record Base64Body(InputStream bytes) implements JsonSerializable {
        @Override
        public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeBinary(bytes, -1);
        }

        @Override
        public void serializeWithType(JsonGenerator json, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            serialize(json, provider);
        }
    }

    static Optional<NoticeContent> open(Database database, String merchant, String bodyId) {
        Condition row = NOTICE_BODIES.MERCHANT.eq(merchant).and(NOTICE_BODIES.ID.eq(bodyId));
        return database.read(sql -> sql.select(
                                NOTICE_BODIES.ID,
                                NOTICE_BODIES.HEADERS,
                                NOTICE_BODIES.QUERY,
                                chunkAt(0).as(NOTICE_BODIES.BODY),
                                NOTICE_BODIES.SIZE,
                                NOTICE_BODIES.COMPRESSED,
                                BodyCodec.DICTIONARY)
                        .from(NOTICE_BODIES)
                        .where(row)
                        .fetchOptional())
                .map(found -> BodyCodec.expand(found.into(NOTICE_BODIES), found.get(BodyCodec.DICTIONARY)))
                .map(first -> new NoticeContent(
                        Codec.loadMap(first.getHeaders(), String.class),
                        first.getQuery(),
                        new SequenceInputStream(new Chunks(database, row, first.getBody()))));
    }

    /** The query, the headers and then the body, which together hold the signature and all that it covers. */
    public InputStream wire() {
        StringBuilder head = new StringBuilder(query.isEmpty() ? "" : "?" + query + "\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\n"));
        head.append(head.isEmpty() ? "" : "\n");
        return new SequenceInputStream(new ByteArrayInputStream(head.toString().getBytes(UTF_8)), body);
    }

    private static Field<byte[]> chunkAt(int offset) {
        return DSL.field(
                "substring({0} from {1} for {2})",
                byte[].class, NOTICE_BODIES.BODY, DSL.val(offset + 1), DSL.inline(CHUNK_BYTES));
    }

    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    private static final class Chunks implements Enumeration<InputStream> {
        private final Database database;
        private final Condition row;
        private byte @Nullable [] first;
        private int offset;
        private boolean more = true;

        Chunks(Database database, Condition row, byte[] first) {
            this.database = database;
            this.row = row;
            this.first = first;
        }

        @Override
        public boolean hasMoreElements() {
            return more;
        }

        /** It fails if the body is erased meanwhile, so that a part never passes for the whole. */
        @Override
        public InputStream nextElement() {
            byte[] chunk = first != null
                    ? first
                    : database.read(sql -> sql.select(chunkAt(offset))
                                    .from(NOTICE_BODIES)
                                    .where(row)
                                    .fetchOptional(0, byte[].class))
                            .orElseThrow(() -> Rejection.notFound("notice"));
            first = null;
            offset += chunk.length;
            more = chunk.length == CHUNK_BYTES;
            return new ByteArrayInputStream(chunk);
        }
    }
}
