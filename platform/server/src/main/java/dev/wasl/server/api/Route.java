package dev.wasl.server.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a route under {@code /v1}. Its signature is used both to read requests and to describe them:
 *
 * <ul>
 *   <li>Its name is the {@code operationId}, and its result is the answer, directly or as a {@link Response}.
 *   <li>It may take the {@link ApiRequest}, a {@code Page.Request}, a record marked {@link Query}, and a body: any other record, or an {@code InputStream} for a file.
 *   <li>A component of those records is required unless it is {@code @Nullable}.
 * </ul>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Route {
    /** Such as {@code "POST /payments/{id}/cancel"}. */
    String value();

    /** Its heading in the description, where that is not its class's {@link Tag}. */
    String tag() default "";

    String summary();

    /** The default is the strictest scope, so a route that forgets to say is closed to weaker keys. */
    Access access() default Access.ADMIN;

    int status() default 200;

    Option[] options() default {};

    enum Option {
        /** It moves money, so a request without an {@code Idempotency-Key} is refused. */
        KEY_REQUIRED,
        /** For a partner that names no merchant, it answers for all of them. */
        ACROSS_MERCHANTS,
        /** It reads {@code Prefer: wait}. */
        WAITS,
        /** It can also answer in CSV and XLSX. */
        SPREADSHEET,
        /** It can also answer in plain text. */
        TEXT
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Query {}

    /** The heading of a class's routes in the description. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Tag {
        String value();
    }

    /** An answer that sends itself, for a route that waits or chooses its format. {@code T} is its JSON form. */
    interface Response<T> {
        void send(int status);
    }
}
