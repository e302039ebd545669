package dev.wasl.core.database;

import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

public final class Conditions {
    private Conditions() {}

    /** Thousands of values travel as one array. One value is an equality, so that an index can still give the order. */
    public static Condition among(Field<String> field, List<String> values) {
        return values.size() == 1 ? field.eq(values.get(0)) : field.eq(DSL.any(values.toArray(String[]::new)));
    }
}
