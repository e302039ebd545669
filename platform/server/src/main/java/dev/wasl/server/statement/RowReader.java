package dev.wasl.server.statement;

import static java.util.Objects.requireNonNull;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.Reports.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the rows below one header of a gateway's statement into lines. */
final class RowReader {
    private static final int MAX_SPELLINGS = 100;

    private final Header header;
    private final RowCells cells;
    private final Settlements settlements;
    private final Map<String, Optional<Kind>> types;
    private final Map<String, Optional<Kind>> typesAsWritten = new HashMap<>();

    RowReader(Header header, Settlements settlements, ZoneId zone) {
        this.header = header;
        this.cells = new RowCells(header, zone);
        this.settlements = settlements;
        this.types = header.format().typesByWord();
    }

    /** Empty for a row that is no transaction. A transaction that moves no money in Wasl's books has no lines. */
    Optional<List<Reports.Line>> read(Table.Row row) {
        if (typesAsWritten.size() > MAX_SPELLINGS) {
            typesAsWritten.clear();
        }
        String word = header.cell(row, Column.TYPE).text();
        if (!typesAsWritten.containsKey(word) && !types.containsKey(HeaderText.key(word)) && cells.isDecoration(row)) {
            return Optional.empty();
        }
        Optional<Kind> type = header.has(Column.TYPE)
                ? cells.read(row, Column.TYPE, cell -> typesAsWritten.computeIfAbsent(word, this::type))
                : Optional.of(Kind.CHARGE);
        List<Reports.Line> lines = type.map(kind -> lines(row, kind)).orElse(List.of());
        lines.stream().filter(line -> line.kind() == Kind.PAYOUT).forEach(line -> settlements.listed(line.id()));
        if (!header.cell(row, Column.PAYOUT_DATE).isEmpty() && !type.equals(Optional.of(Kind.PAYOUT))) {
            addToPayout(row, lines);
        }
        return Optional.of(lines);
    }

    private List<Reports.Line> lines(Table.Row row, Kind stated) {
        cells.requireNoExtraCells(row);
        Currency currency = cells.currency(row, Optional::empty);
        long refund = Math.abs(cells.minor(row, Column.REFUND_AMOUNT, currency)
                .or(() -> cells.minor(row, Column.REFUNDED_TOTAL, currency))
                .orElse(0L));
        long amount = refund > 0
                ? cells.minor(row, Column.AMOUNT, currency).orElse(0L)
                : cells.read(row, Column.AMOUNT, cell -> cells.minor(cell, currency));
        Currency settledIn = settlementCurrency(row, currency);
        Optional<Long> settled = cells.minor(row, Column.SETTLED_AMOUNT, settledIn);

        List<Reports.Line> lines = new ArrayList<>();
        if (refund == 0 || amount > 0) {
            Optional<Kind> moved = kindOf(row, stated, settled.orElse(amount));
            if (moved.isEmpty() && (stated == Kind.REFUND || stated == Kind.CHARGEBACK) && namesItsFees()) {
                feeLine(row, settledIn).ifPresent(lines::add);
            }
            moved.ifPresent(kind -> {
                Money inSettlement = settled.map(minor -> new Money(Math.abs(minor), settledIn))
                        .orElse(null);
                boolean asSettled = !kind.hasCharge() && inSettlement != null;
                add(
                        lines,
                        row,
                        kind,
                        asSettled ? requireNonNull(inSettlement) : new Money(Math.abs(amount), currency),
                        inSettlement,
                        settledIn);
            });
        }
        if (refund > 0 && lines.isEmpty()) {
            add(lines, row, Kind.REFUND, new Money(refund, currency), null, settledIn);
        } else if (refund > 0) {
            Reports.Line charge = lines.get(0);
            lines.add(new Reports.Line(
                    Kind.REFUND,
                    charge.id(),
                    charge.charge(),
                    charge.references(),
                    new Money(refund, currency),
                    null,
                    charge.at(),
                    null,
                    null,
                    charge.payout()));
        }
        return lines;
    }

    /** In a file with signs, the other sign undoes a movement. Wasl hears of an undone refund or chargeback from the gateway. */
    private Optional<Kind> kindOf(Table.Row row, Kind stated, long amount) {
        if (header.format().isSigned()) {
            return amount != 0 && (amount > 0) == stated.isIncoming()
                    ? Optional.of(stated)
                    : stated == Kind.FEE && amount > 0 ? Optional.of(Kind.FEE_REFUND) : Optional.empty();
        }
        if (amount < 0 && stated == Kind.CHARGE) {
            throw cells.refusal(
                    row, Column.AMOUNT, new Cell.Unreadable("negative", "is negative, but the row is a charge"));
        }
        if (amount == 0 && header.format().layout().isEmpty()) {
            throw cells.refusal(row, Column.AMOUNT, new Cell.Unreadable("zero", "is zero"));
        }
        return amount == 0 ? Optional.empty() : Optional.of(stated);
    }

    private void add(
            List<Reports.Line> lines,
            Table.Row row,
            Kind kind,
            Money amount,
            @Nullable Money settled,
            Currency settledIn) {
        boolean isFee = kind == Kind.FEE || kind == Kind.FEE_REFUND;
        String id = cells.read(
                row, isFee && header.has(Column.FEE_ID) ? Column.FEE_ID : Column.TRANSACTION_ID, RowCells::id);
        String charge = kind == Kind.REFUND || kind == Kind.CHARGEBACK
                ? cells.optional(row, Column.CHARGE_ID, RowCells::id).orElse(id)
                : id;
        String payout = cells.optional(row, Column.PAYOUT_ID, RowCells::id).orElse(null);
        Instant at = cells.time(row, Column.DATE);
        Optional<Long> fee = cells.minor(row, Column.FEE, settledIn);
        boolean returned =
                fee.orElse(0L) < 0 && (kind != Kind.CHARGE || header.format().isSigned());
        if (returned && !namesItsFees()) {
            throw cells.refusal(
                    row,
                    Column.FEE,
                    new Cell.Unreadable(
                            "signed_fee",
                            "could be a fee that was kept or one that was given back; write a kept fee without its sign"));
        }
        Function<Long, Money> money = minor -> new Money(Math.abs(minor), settledIn);
        lines.add(new Reports.Line(
                kind,
                id,
                charge,
                cells.optional(row, Column.REFERENCE, RowCells::id)
                        .map(List::of)
                        .orElse(List.of()),
                amount,
                fee.filter(any -> !returned).map(money).orElse(null),
                at,
                cells.minor(row, Column.TAX, settledIn).map(money).orElse(null),
                settled,
                payout));
        if (returned) {
            feeLine(row, settledIn).ifPresent(lines::add);
        }
    }

    private boolean namesItsFees() {
        return header.format().isSigned() && header.has(Column.FEE_ID);
    }

    /** A fee that was given back, or that came with undoing a movement, belongs to no line. It is the account's. */
    private Optional<Reports.Line> feeLine(Table.Row row, Currency currency) {
        return cells.minor(row, Column.FEE, currency).filter(fee -> fee != 0).map(fee -> {
            String id = cells.read(row, Column.FEE_ID, RowCells::id);
            return new Reports.Line(
                    fee < 0 ? Kind.FEE_REFUND : Kind.FEE,
                    id,
                    id,
                    List.of(),
                    new Money(Math.abs(fee), currency),
                    null,
                    cells.time(row, Column.DATE),
                    null,
                    null,
                    cells.optional(row, Column.PAYOUT_ID, RowCells::id).orElse(null));
        });
    }

    /** The gateway's own net is taken where it gives one, so that a cost which no column shows stays visible as owed. */
    private void addToPayout(Table.Row row, List<Reports.Line> lines) {
        if (lines.isEmpty() && !header.format().isSigned()) {
            return;
        }
        Currency currency = settlementCurrency(row, cells.currency(row, Optional::empty));
        Optional<Long> stated = cells.minor(row, Column.NET, currency);
        long net = 0;
        if (header.format().isSigned() && stated.isPresent()) {
            net = stated.get();
        } else {
            for (Reports.Line line : lines) {
                long computed = Settlements.netOf(line);
                boolean inOwnColumn = line.kind() == Kind.REFUND && header.has(Column.REFUND_AMOUNT);
                net += (inOwnColumn ? cells.minor(row, Column.REFUND_NET, currency) : stated)
                        .filter(given -> given != 0)
                        .map(given -> Long.signum(computed) * Math.abs(given))
                        .orElse(computed);
            }
        }
        Instant at = cells.time(row, Column.PAYOUT_DATE);
        long added = net;
        cells.read(row, Column.PAYOUT_ID, cell -> settlements.add(RowCells.id(cell), added, currency, at));
    }

    private Currency settlementCurrency(Table.Row row, Currency otherwise) {
        return cells.optional(row, Column.SETTLED_CURRENCY, Amounts::currency).orElse(otherwise);
    }

    private Optional<Kind> type(String word) {
        String key = HeaderText.key(word);
        if (!types.containsKey(key)) {
            throw new Cell.Unreadable(
                    "type",
                    "is not charge, refund, chargeback, fee or payout; other words are named under statement.types");
        }
        return types.get(key);
    }
}
