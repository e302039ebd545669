package dev.wasl.spi.call;

/** Closes a checkout that the merchant no longer wants paid. Money that arrives all the same is returned. */
public interface Cancellations<S> {
    /** Safe to repeat. It is refused if the checkout is paid or already closed, and Wasl then asks which. */
    Outcome<?> cancel(Account<S> account, CheckoutKey checkout);
}
