package dev.wasl.server.web;

import dev.wasl.spi.Json;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;

/** An HTTP error, as its caller is told of it. */
public final class Problem extends RuntimeException {
    private final int status;
    private final String code;
    private final List<String> fields;

    public Problem(int status, String code, String detail) {
        this(status, code, detail, List.of());
    }

    Problem(int status, String code, String detail, List<String> fields) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.fields = fields;
    }

    public Problem saying(String detail) {
        return new Problem(status, code, detail, fields);
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public List<String> fields() {
        return fields;
    }

    Map<String, Object> body() {
        String title = HttpStatus.forStatus(status).getMessage();
        return Json.object(
                "title",
                title,
                "status",
                status,
                "code",
                code,
                "detail",
                getMessage(),
                "field",
                fields.isEmpty() ? null : fields.get(0),
                "fields",
                fields.isEmpty() ? null : fields);
    }
}
