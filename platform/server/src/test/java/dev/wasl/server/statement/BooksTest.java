package dev.wasl.server.statement;

import dev.wasl.server.rig.RigTest;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Each test has a new shop, at noon of a new day. */
abstract class BooksTest extends RigTest {
    Books books;
    LocalDate day;

    @BeforeEach
    final void openShop() {
        shop = rig.addShop("endpoints", List.of());
        books = new Books(rig, shop);
        day = books.tomorrowAt(12);
    }
}
