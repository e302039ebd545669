package dev.wasl.core.database;

import java.util.List;

/** @param parameters arrays and strings */
record SqlStatement(String sql, List<Object> parameters) {
    /** About how many bytes it is on the wire. */
    long size() {
        long size = sql.length();
        for (Object parameter : parameters) {
            if (parameter instanceof Object[] values) {
                for (Object value : values) {
                    size += 12 + (value instanceof String text ? text.length() : 0);
                    size += value instanceof byte[] bytes ? bytes.length : 0;
                }
            }
        }
        return size;
    }
}
