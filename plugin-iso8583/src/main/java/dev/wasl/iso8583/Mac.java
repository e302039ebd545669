package dev.wasl.iso8583;

/** A message authentication code. One whose key stays in a hardware module would be another implementation. */
interface Mac {
    /** The eight bytes of the last field, for a message from its type up to that field. */
    byte[] of(byte[] message);
}
