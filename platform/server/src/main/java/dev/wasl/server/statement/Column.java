package dev.wasl.server.statement;

import java.util.List;

/** The columns that mean something, each with the headers that it goes by unless the configuration names others. */
public enum Column {
    TRANSACTION_ID(true, "transaction_id", "رقم العملية", "رقم المعاملة", "معرف العملية", "معرف المعاملة"),
    TYPE(true, "type", "النوع", "نوع العملية", "نوع المعاملة"),
    AMOUNT(true, "amount", "المبلغ", "القيمة"),
    CURRENCY(true, "currency", "العملة"),
    DATE(true, "date", "التاريخ", "تاريخ العملية", "تاريخ المعاملة"),
    FEE(false, "fee", "fees", "الرسوم", "العمولة"),
    /** The charge that a refund or chargeback belongs to. */
    CHARGE_ID(false, "charge_id"),
    /** The checkout's reference at the gateway, which finds the payment of a charge that Wasl never heard of. */
    REFERENCE(false, "gateway_reference");

    private final boolean required;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> headers;

    Column(boolean required, String... headers) {
        this.required = required;
        this.headers = List.of(headers);
    }

    boolean isRequired() {
        return required;
    }

    List<String> usualHeaders() {
        return headers;
    }
}
