package dev.wasl.server.console.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.Core;
import dev.wasl.core.notice.NoticeContent;
import dev.wasl.core.notice.Notices;
import dev.wasl.core.notice.StoredNotice;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.request.Fields;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Codec;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Screen;
import dev.wasl.server.console.desk.Visit;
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
public record EvidencePages(Core core) {
    public void addTo(Desk desk) {
        desk.page("/payments/{id}/evidence", this::show);
        desk.page("/payments/{id}/evidence.zip", this::download);
        desk.page("/payments/{id}/notices/{notice}", this::showNotice);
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

    private void show(Visit visit) {
        Pages.stream(
                visit.http(),
                "console/payment/evidence.jte",
                Map.of("screen", new Screen(visit), "dossier", Dossier.load(core, visit)));
    }

    private void showNotice(Visit visit) {
        Notices notices = Dossier.noticesOf(core, visit);
        NoticeContent content = notices.find(Fields.name("notice", visit.http().pathParam("notice")))
                .flatMap(notices::open)
                .orElseThrow(() -> Refusal.notFound("notice"));
        Streaming.send(
                Pages.protect(visit.http()).contentType("text/plain; charset=utf-8"), content.wire()::transferTo);
    }

    private void download(Visit visit) {
        Dossier dossier = Dossier.load(core, visit);
        visit.record(Activity.Action.EVIDENCE, visit.id(), "");
        Streaming.send(
                visit.download(dossier.payment().id() + "-evidence.zip", "application/zip"),
                out -> archive(dossier, out));
    }

    /** Each body is also a file of its own, byte for byte, so that its signature and hash can be checked. */
    private static void archive(Dossier dossier, OutputStream out) throws IOException {
        Notices notices = dossier.notices();
        ZipOutputStream zip = new ZipOutputStream(out);
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry("payment.json"));
        Codec.show(dossier.payment(), zip);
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
