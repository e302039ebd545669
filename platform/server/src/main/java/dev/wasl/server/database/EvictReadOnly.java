package dev.wasl.server.database;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** A session on a standby, or one that began while the database was read-only, would never write again. */
final class EvictReadOnly implements SQLExceptionOverride {
    private static final String READ_ONLY = "25006";

    @java.lang.Override
    public Override adjudicate(SQLException e) {
        return READ_ONLY.equals(e.getSQLState()) ? Override.MUST_EVICT : Override.CONTINUE_EVICT;
    }
}
