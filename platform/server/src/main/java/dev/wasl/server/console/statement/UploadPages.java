package dev.wasl.server.console.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.payouts.BankStatementResult;
import dev.wasl.core.reconciliation.DateRange;
import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.core.reconciliation.Reconciliations;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.reconciliation.SavedLayouts;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.statement.Preview;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.StatementUploads;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes a gateway's or a bank's statement. If its layout is unknown, the operator chooses its columns, once. */
public record UploadPages(Reconciliations reconciliations, StatementUploads uploads) {
    /** What the upload form said. The page for choosing columns has it in its address. */
    private static final List<String> CARRIED = List.of("provider", "date", "from", "to", "bank", "currency");

    /** Problems that a choice of columns can mend. */
    private static final List<String> MENDED_BY_CHOICE =
            List.of(FileProblem.UNKNOWN_COLUMNS, "type", "date_order", "decimal_mark");

    public void addTo(ConsoleRouter router) {
        for (boolean bank : List.of(false, true)) {
            String section = sectionOf(bank);
            router.upload(
                    "/" + section + "/upload",
                    Role.ACCOUNTANT,
                    request -> request.render(section + "/upload"),
                    request -> inOwnWords(request, () -> upload(request, bank)));
            router.form(
                    "/" + section + "/columns/{id}",
                    Role.ACCOUNTANT,
                    request -> withWaitingFile(request, upload -> showColumns(request, bank, upload)),
                    request -> withWaitingFile(request, upload -> takeColumns(request, bank, upload)));
        }
    }

    private void upload(ConsoleRequest request, boolean bank) {
        UploadedFile file = request.http().uploadedFile("statement");
        if (file == null || file.filename().isEmpty()) {
            if (bank) {
                throw FileProblem.of("none").refusal("is required");
            }
            askTheGateway(request);
            return;
        }
        List<StatementFormat> formats = uploads.formats().of(request.merchant(), sourceOf(request, bank));
        receive(request, file.content(), upload -> {
            try {
                if (request.given("choose").isEmpty()) {
                    read(request, bank, upload, formats);
                    return;
                }
            } catch (InvalidField refusal) {
                if (FileProblem.behind(refusal)
                        .filter(problem -> MENDED_BY_CHOICE.stream().anyMatch(problem::has))
                        .isEmpty()) {
                    throw refusal;
                }
            }
            askForColumns(request, bank, upload);
        });
    }

    private void askTheGateway(ConsoleRequest request) {
        String provider = sourceOf(request, false);
        DateRange range = rangeOf(request);
        if (range.from() == null && range.to() == null) {
            throw FileProblem.of("nothing").refusal("or a date is required");
        }
        DateRange days = range.from() == null || range.to() == null
                ? DateRange.of(requireNonNullElse(range.from(), range.to()))
                : range;
        Run run = reconciliations.prepare(
                request.merchant(), provider, days, null, request.caller("provider", "date", "from", "to"));
        reconciliations.submit(request.merchantId(), run);
        showRun(request, run);
    }

    private void read(
            ConsoleRequest request, boolean bank, StatementUploads.Upload upload, List<StatementFormat> formats) {
        if (bank) {
            BankStatementResult result = uploads.tickOff(
                    request.merchant(),
                    request.given("bank").orElse(null),
                    request.given("currency").orElse(null),
                    upload,
                    formats,
                    request.caller().actor());
            request.record(
                    Activity.Action.BANK_STATEMENT,
                    result.bank(),
                    Integer.toString(result.deposited().size()));
            request.render("payouts/ticked", "result", result);
        } else {
            showRun(
                    request,
                    uploads.compare(
                            request.merchant(),
                            sourceOf(request, false),
                            rangeOf(request),
                            upload,
                            formats,
                            request.caller()));
        }
    }

    private static void showRun(ConsoleRequest request, Run run) {
        request.record(Activity.Action.RECONCILE, run.id(), run.provider() + " " + new DateRange(run.date(), run.to()));
        request.redirect("/reconciliation/" + run.id());
    }

    private void askForColumns(ConsoleRequest request, boolean bank, StatementUploads.Upload upload) {
        // It refuses a file that is no table, before anything is kept.
        Preview.of(upload.file(), uploads.formats().base(request.merchant(), sourceOf(request, bank)), "");
        Map<String, Object> carried = new LinkedHashMap<>();
        CARRIED.forEach(name -> request.given(name).ifPresent(value -> carried.put(name, value)));
        try (InputStream content = Files.newInputStream(upload.file())) {
            request.redirect("/" + sectionOf(bank) + "/columns/"
                    + reconciliations.waitingFiles().keep(request.merchantId(), content) + "?" + Form.encode(carried));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void showColumns(ConsoleRequest request, boolean bank, StatementUploads.Upload upload) {
        request.render("reconciliation/columns", "section", sectionOf(bank), "form", formOf(request, bank, upload));
    }

    /** The choice is kept only once it has read the whole file. */
    private void takeColumns(ConsoleRequest request, boolean bank, StatementUploads.Upload upload) {
        ColumnForm form = formOf(request, bank, upload);
        SavedLayouts.Layout layout = form.layout();
        String source = sourceOf(request, bank);
        read(request, bank, upload, List.of(form.base().applyTo(layout)));
        reconciliations.layouts().save(request.merchantId(), source, layout);
        reconciliations.waitingFiles().drop(request.merchantId(), request.id());
    }

    private ColumnForm formOf(ConsoleRequest request, boolean bank, StatementUploads.Upload upload) {
        String source = sourceOf(request, bank);
        return ColumnForm.of(
                request,
                bank,
                upload.file(),
                uploads.formats().base(request.merchant(), source),
                uploads.formats().of(request.merchant(), source));
    }

    private void withWaitingFile(ConsoleRequest request, Consumer<StatementUploads.Upload> action) {
        InputStream content = reconciliations
                .waitingFiles()
                .open(request.merchantId(), request.id())
                .orElseThrow(() -> new Problem(410, "file_gone", ""));
        inOwnWords(request, () -> receive(request, content, action));
    }

    private void receive(ConsoleRequest request, InputStream file, Consumer<StatementUploads.Upload> action) {
        try (InputStream content = file) {
            uploads.receive(request.merchantId(), content, upload -> {
                action.accept(upload);
                return upload;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Says why a file or its dates were refused in the operator's language. */
    private static void inOwnWords(ConsoleRequest request, Runnable work) {
        try {
            work.run();
        } catch (InvalidField refusal) {
            if (List.of("date", "from", "to").contains(refusal.field())) {
                throw new Problem(422, "bad_dates", "");
            }
            FileProblem problem = FileProblem.behind(refusal).orElseThrow(() -> refusal);
            throw new Problem(
                    422,
                    "bad_file",
                    problem.sentences().stream()
                            .map(sentence -> request.messages()
                                    .get(
                                            "file." + sentence.key(),
                                            sentence.values().toArray()))
                            .collect(Collectors.joining(" ")));
        }
    }

    private static DateRange rangeOf(ConsoleRequest request) {
        return request.date("date")
                .map(DateRange::of)
                .orElseGet(() -> new DateRange(
                        request.date("from").orElse(null), request.date("to").orElse(null)));
    }

    private static String sourceOf(ConsoleRequest request, boolean bank) {
        return bank
                ? SavedLayouts.BANK
                : request.merchant().requireAccount(request.text("provider")).providerId();
    }

    private static String sectionOf(boolean bank) {
        return bank ? "payouts" : "reconciliation";
    }
}
