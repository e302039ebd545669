package dev.wasl.server.console.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.notices.NoticeContent;
import dev.wasl.core.notices.Notices;
import dev.wasl.core.notices.StoredNotice;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.ConsoleView;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Streaming;
import gg.jte.Content;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What a bank asks for in a chargeback. All of it is streamed, since it can be larger than the heap. */
public record EvidencePages(PaymentDetails.Loader details) {
    public void addTo(ConsoleRouter router) {
        router.page("/payments/{id}/evidence", this::show);
        router.page("/payments/{id}/evidence.zip", this::download);
        router.page("/payments/{id}/notices/{notice}", this::showNotice);
    }

    /** For a template: the notice as it came, read and escaped a piece at a time. */
    public static Content text(NoticeContent content) {
        return page -> {
            char[] piece = new char[8192];
            Reader text = new InputStreamReader(content.wire(), UTF_8);
            try {
                for (int length = text.read(piece); length >= 0; length = text.read(piece)) {
                    page.writeUserContent(new String(piece, 0, length));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private void show(ConsoleRequest request) {
        Pages.stream(
                request.http(),
                "console/payment/evidence.jte",
                Map.of(
                        "view",
                        new ConsoleView(request),
                        "paymentDetails",
                        details.load(request.merchantId(), request.paymentId())));
    }

    private void showNotice(ConsoleRequest request) {
        Notices notices = details.notices().all(request.merchantId(), request.paymentId());
        NoticeContent content = notices.find(
                        Fields.name("notice", request.http().pathParam("notice")))
                .flatMap(notices::open)
                .orElseThrow(() -> Rejection.notFound("notice"));
        Streaming.send(
                Pages.protect(request.http()).contentType("text/plain; charset=utf-8"), content.wire()::transferTo);
    }

    private void download(ConsoleRequest request) {
        PaymentDetails paymentDetails = details.load(request.merchantId(), request.paymentId());
        request.record(Activity.Action.EVIDENCE, request.id(), "");
        Streaming.send(
                request.download(paymentDetails.payment().id() + "-evidence.zip", "application/zip"),
                out -> archive(paymentDetails, out));
    }

    /** Each body is also a file of its own, byte for byte, so that its signature and hash can be checked. */
    private static void archive(PaymentDetails paymentDetails, OutputStream out) throws IOException {
        Notices notices = paymentDetails.notices();
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry("payment.json"));
        Codec.show(paymentDetails.payment(), zip);
        zip.putNextEntry(new ZipEntry("notices.json"));
        Codec.show(notices.views(notices), zip);
        for (StoredNotice notice : notices) {
            Optional<NoticeContent> content = notices.open(notice);
            if (content.isPresent()) {
                zip.putNextEntry(new ZipEntry("bodies/" + notice.id() + ".txt"));
                content.get().body().transferTo(zip);
            }
        }
        // Not in a finally block: closing would make a broken archive look whole.
        zip.close();
    }
}
