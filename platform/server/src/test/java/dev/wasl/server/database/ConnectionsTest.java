package dev.wasl.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.config.DatabaseAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
    @Tag("slow")
    @Test
    void failsWhileTheDatabaseIsDownAndThenRecovers() throws Exception {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Connections database = Connections.connect(link.address())) {
            link.cut();
            database.pool().getHikariPoolMXBean().softEvictConnections();
            assertThatThrownBy(database.pool()::getConnection).isInstanceOf(SQLTransientConnectionException.class);

            link.restore();
            // The pool backs off between its attempts to reconnect.
            database.pool().getHikariConfigMXBean().setConnectionTimeout(60_000);
            try (Connection connection = database.pool().getConnection()) {
                assertThat(connection.isValid(5)).isTrue();
            }
        }
    }

    @Test
    void onlyLongRunningConnectionsWaitWithoutLimit() throws SQLException {
        try (Connections database = Connections.connect(TestDatabase.fresh());
                Connection pooled = database.pool().getConnection();
                Connection patient = database.longRunning().getConnection()) {
            assertThat(pooled.getNetworkTimeout()).isEqualTo(30_000);
            assertThat(patient.getNetworkTimeout()).isZero();
        }
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        DatabaseAddress right = TestDatabase.fresh();
        var wrong = new DatabaseAddress(right.url() + "&password=HUSH", right.user(), Optional.empty());

        assertThatThrownBy(() -> Connections.connect(wrong))
                .isInstanceOf(DatabaseUnavailable.class)
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("HUSH");
    }
}
