package dev.wasl.core.support;

import dev.wasl.spi.InvalidField;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SelectConditionStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Part of a list. */
public record Page<T>(
        List<T> data,

        @Schema(description = "Pass it as `after` for the next page. Null at the end.") @Nullable
        String next) {
    public <U> Page<U> map(Function<T, U> show) {
        return new Page<>(data.stream().map(show).toList(), next);
    }

    /** {@code after} is the id of the last item seen. */
    public record Request(@Nullable String after, int limit) {
        public static final int DEFAULT = 50;
        static final int MAX = 200;

        public Request {
            if (limit < 1 || limit > MAX) {
                throw new InvalidField("limit", "must be from 1 to " + MAX);
            }
        }

        /** One more than the limit, to learn whether the list goes on. */
        public int toFetch() {
            return limit + 1;
        }

        public Condition after(Field<String> id) {
            return after == null ? DSL.noCondition() : id.gt(after);
        }

        /** Fetches this page of a query's rows, by their ids. Without a sort, the oldest comes first. */
        public <R extends Record> Page<R> fetch(SelectConditionStep<R> query, Field<String> id, @Nullable Sort sort) {
            boolean newest = sort == Sort.NEWEST;
            return page(
                    query.and(newest ? olderThan(id) : after(id))
                            .orderBy(newest ? id.desc() : id.asc())
                            .limit(toFetch())
                            .fetch(),
                    row -> row.get(id));
        }

        /** For a list that runs newest first. */
        public Condition olderThan(Field<String> id) {
            return after == null ? DSL.noCondition() : id.lt(after);
        }

        public <T> Page<T> page(List<T> fetched, Function<T, String> id) {
            return fetched.size() <= limit
                    ? new Page<>(fetched, null)
                    : new Page<>(fetched.subList(0, limit), id.apply(fetched.get(limit - 1)));
        }

        /** The page of a short list that is already whole. */
        public <T> Page<T> pageOfAll(List<T> all, Function<T, String> id) {
            return pageOfAll(all, id, any -> true);
        }

        /** The same, of the wanted items alone. The cursor may be any item. */
        public <T> Page<T> pageOfAll(List<T> all, Function<T, String> id, Predicate<T> wanted) {
            int seen = all.stream().map(id).toList().indexOf(after) + 1;
            if (after != null && seen == 0) {
                throw unknownCursor();
            }
            return page(all.stream().skip(seen).filter(wanted).toList(), id);
        }

        /** For a list whose ids are places in it. */
        public long afterPlace(long otherwise) {
            if (after != null && !after.matches("\\d{1,18}")) {
                throw unknownCursor();
            }
            return after == null ? otherwise : Long.parseLong(after);
        }

        public InvalidField unknownCursor() {
            return new InvalidField("after", "is not the id of an item in this list");
        }
    }
}
