package dev.wasl.server.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.server.web.Streaming;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import gg.jte.output.WriterOutput;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Sends pages. They may use no inline script or style and nothing from another host, and are never cached or framed. */
public final class Pages {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);
    private static final String POLICY = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";

    private Pages() {}

    /** The template is a path under {@code src/main/jte}, and gets its {@code @param}s by name. */
    public static void render(Context http, int status, String template, Map<String, Object> parameters) {
        StringOutput page = new StringOutput();
        TEMPLATES.render(template, parameters, page);
        protect(http)
                .status(status)
                .contentType("text/html; charset=utf-8")
                .result(page.toString().getBytes(UTF_8));
    }

    /** The same, for a page that may be too large to hold. */
    public static void stream(Context http, String template, Map<String, Object> parameters) {
        Streaming.send(protect(http).contentType("text/html; charset=utf-8"), out -> {
            Writer page = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            TEMPLATES.render(template, parameters, new WriterOutput(page));
            page.flush();
        });
    }

    /** After {@link #render}, for a page whose form may end in a redirect to another host, which browsers check too. */
    public static void letFormsLeave(Context http) {
        http.header("Content-Security-Policy", POLICY);
    }

    /** The same, for a form that may go to these origins alone, and be sent straight back. */
    public static void letFormsLeave(Context http, List<String> origins) {
        http.header("Content-Security-Policy", POLICY + "; form-action 'self' " + String.join(" ", origins));
    }

    public static void redirect(Context http, String location) {
        protect(http).status(HttpStatus.SEE_OTHER).header("Location", location);
    }

    /** The headers alone, for a download. */
    public static Context protect(Context http) {
        return http.header("Content-Security-Policy", POLICY + "; form-action 'self'")
                .header("Cache-Control", "no-store")
                .header("Referrer-Policy", "no-referrer")
                .header("X-Content-Type-Options", "nosniff")
                .header("X-Frame-Options", "DENY")
                .header("X-Robots-Tag", "noindex");
    }
}
