package dev.wasl.server.statement;

import java.util.List;

/**
 * The columns that mean something, each with the headers that it goes by unless the configuration names others. {@link
 * StatementLayout.Content} says what each holds.
 */
public enum Column {
    TRANSACTION_ID("transaction_id", "رقم العملية", "رقم المعاملة", "معرف العملية", "معرف المعاملة"),
    TYPE("type", "النوع", "نوع العملية", "نوع المعاملة"),
    AMOUNT("amount", "المبلغ", "القيمة"),
    CURRENCY("currency", "العملة"),
    DATE("date", "التاريخ", "تاريخ العملية", "تاريخ المعاملة"),
    FEE("fee", "fees", "الرسوم", "العمولة"),
    TAX("vat", "tax", "fee_tax", "tax on fee", "vat on fee", "الضريبة", "ضريبة القيمة المضافة"),
    CHARGE_ID("charge_id"),
    REFERENCE("gateway_reference"),
    FEE_ID,
    SETTLED_AMOUNT,
    SETTLED_CURRENCY,
    REFUND_AMOUNT,
    REFUNDED_TOTAL,
    PAYOUT_ID("payout_id"),
    PAYOUT_DATE("payout_date"),
    NET,
    REFUND_NET,
    /** A bank's words about a credit, which may name its payout. */
    DESCRIPTION;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> headers;

    Column(String... headers) {
        this.headers = List.of(headers);
    }

    List<String> usualHeaders() {
        return headers;
    }
}
