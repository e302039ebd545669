package dev.wasl.server.web;

import dev.wasl.spi.Json;
import io.javalin.http.HttpStatus;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An HTTP error, as its caller is told of it. */
public final class Problem extends RuntimeException {
    private final int status;
    private final String code;
    private final @Nullable String field;

    public Problem(int status, String code, String detail) {
        this(status, code, detail, null);
    }

    Problem(int status, String code, String detail, @Nullable String field) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.field = field;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    Map<String, Object> body() {
        String title = HttpStatus.forStatus(status).getMessage();
        return Json.object("title", title, "status", status, "code", code, "detail", getMessage(), "field", field);
    }
}
