package dev.wasl.server.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.ledger.JournalEntries.JournalEntry;
import dev.wasl.server.web.Streaming;
import dev.wasl.spi.Form;
import dev.wasl.spi.Money;
import io.javalin.http.Context;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The journal in hledger's plain-text format. */
public final class PlainTextJournal {
    /** A wallet's name may hold anything. Two spaces would end an account's name, and a colon would nest it. */
    private static final Pattern UNFIT_IN_A_NAME = Pattern.compile("[\\s\\p{Z}\\p{C}:;%]");

    /** A line break would start a posting, and a semicolon a comment, whose tags can change an entry's date. */
    private static final Pattern UNFIT_IN_A_DESCRIPTION = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp};]");

    private PlainTextJournal() {}

    public static void send(Context http, Stream<JournalEntry> entries, ZoneId zone) {
        Streaming.attach(http, "wasl.journal", "text/plain; charset=utf-8");
        Streaming.send(http, out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            // Without this, 1.500 KWD could be read as fifteen hundred.
            text.write("decimal-mark .\n");
            Iterator<JournalEntry> each = entries.iterator();
            while (each.hasNext()) {
                text.write(transactionOf(each.next(), zone));
            }
            text.flush();
        });
    }

    private static String transactionOf(JournalEntry entry, ZoneId zone) {
        String amount = new Money(entry.amount(), entry.currency()).major().toPlainString() + " " + entry.currency();
        return "\n" + LocalDate.ofInstant(entry.occurredAt(), zone) + " (" + entry.id() + ") "
                + UNFIT_IN_A_DESCRIPTION.matcher(entry.description()).replaceAll(" ")
                + "\n    " + accountOf(entry.debit()) + "  " + amount
                + "\n    " + accountOf(entry.credit()) + "  -" + amount + "\n";
    }

    /** What follows the first colon is percent-encoded where it must be, so that two accounts never become one. */
    private static String accountOf(String account) {
        int name = account.indexOf(':') + 1;
        return account.substring(0, name)
                + UNFIT_IN_A_NAME.matcher(account.substring(name)).replaceAll(unfit -> Form.escape(unfit.group()));
    }
}
