package dev.wasl.core.order;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/**
 * By how much a fee grew, or with a negative amount shrank. It is stored as an array, at half the size of an object.
 *
 * @param id tells the fee from the charge's others
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"payment", "charge", "id", "amount", "currency", "at_millis"})
public record FeeChange(String payment, String charge, String id, long amount, String currency, long atMillis) {}
