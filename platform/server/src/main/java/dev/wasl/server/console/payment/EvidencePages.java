package dev.wasl.server.console.payment;

import dev.wasl.core.Core;
import dev.wasl.core.notice.Notices;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.text.Codec;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Visit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What a bank asks for in a chargeback. */
public record EvidencePages(Core core) {
    public void addTo(Desk desk) {
        desk.page(
                "/payments/{id}/evidence",
                visit -> visit.render("payment/evidence", "dossier", Dossier.load(core, visit)));
        desk.page("/payments/{id}/evidence.zip", this::download);
    }

    private void download(Visit visit) {
        Dossier dossier = Dossier.load(core, visit);
        visit.record(Activity.Action.EVIDENCE, visit.id(), "");
        visit.download(dossier.payment().id() + "-evidence.zip", "application/zip")
                .result(archive(dossier));
    }

    /** Each body is also a file of its own, byte for byte, so that its signature and hash can be checked. */
    private static byte[] archive(Dossier dossier) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("payment.json", Codec.show(dossier.payment()));
        files.put("notices.json", Codec.show(dossier.notices()));
        for (Notices.NoticeView notice : dossier.notices()) {
            Dossier.body(notice).ifPresent(body -> files.put("bodies/" + notice.id() + ".txt", body));
        }
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return archive.toByteArray();
    }
}
