package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.export.Spreadsheet;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.InvalidField;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/** How a route with {@link Route.Option#SPREADSHEET} answers. */
enum ReportFormat {
    JSON,
    CSV,
    XLSX;

    /** A file holds the whole report, and JSON may be one page of it. Without a format, {@code Accept} decides. */
    static <T> Route.Response<T> answer(
            ApiRequest request, @Nullable ReportFormat asked, Supplier<T> json, Supplier<Spreadsheet<?>> file) {
        Context http = request.http();
        String accepted = requireNonNullElse(http.header("Accept"), "");
        ReportFormat format = asked != null
                ? asked
                : accepted.startsWith("text/csv") ? CSV : accepted.startsWith(Spreadsheet.XLSX_TYPE) ? XLSX : JSON;
        if (format == JSON) {
            return status -> Replies.json(http, status, json.get());
        }
        refusePaging(request);
        return status -> file.get().send(http, format == CSV ? Spreadsheet.Format.CSV : Spreadsheet.Format.XLSX);
    }

    /** They would be ignored. */
    static void refusePaging(ApiRequest request) {
        for (String parameter : List.of("limit", "after", "sort")) {
            if (request.http().queryParam(parameter) != null) {
                throw new InvalidField(parameter, "has no meaning for a file, which holds every row");
            }
        }
    }
}
