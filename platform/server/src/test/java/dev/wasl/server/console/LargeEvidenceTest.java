package dev.wasl.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.database.Database;
import dev.wasl.core.support.Hashes;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** However much evidence a payment has, its page stays small, and the evidence comes whole. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LargeEvidenceTest {
    /** Eleven bytes, so that chunks end inside characters. */
    private static final String UNIT = "<i>ش😀&.";

    /** More than the pool has connections. */
    private static final int READERS = 12;

    @AutoClose
    private final Staff staff = new Staff(Map.of());

    private final Visitor viewer = staff.visitor("viewer");

    /** As the first version stored copies, which it did without limit. Each body is its number and then the units. */
    static void store(Database database, String payment, String source, int count, int units) {
        database.write(sql -> sql.execute("""
                with made as (
                    select p.merchant, p.id payment, md5(p.id || {1} || {3} || n) id,
                           'raw_Z' || p.id || {1} || {3} || to_char(n, 'FM000000') body_id,
                           convert_to(n || repeat({4}, {3}), 'UTF8') body
                    from wasl.payments p, generate_series(1, {2}) n where p.id = {0}),
                bodies as (insert into wasl.notice_bodies select merchant, body_id, '{"a":"b"}', 'q=1', body from made),
                links as (insert into wasl.payment_notices select merchant, payment, 'ntc_' || id from made)
                insert into wasl.notices
                select merchant, 'ntc_' || id, (select min(id) from wasl.accounts), {1}, encode(sha256(body), 'hex'),
                       false, body_id, null, now()
                from made""", payment, source, count, units, UNIT));
    }

    @Test
    void largeBodiesAreLinkedFromThePaymentAndWholeEverywhereElse() throws IOException {
        String payment = staff.shop.create("stripe");
        store(staff.rig.core().database(), payment, "inquiry", 2, 60_000);
        String body = "2" + UNIT.repeat(60_000);
        String here = staff.path("/payments/" + payment);

        List<JsonNode> listed = staff.shop.list("/v1/payments/" + payment + "/notices?source=inquiry");
        String id = listed.get(1).get("id").asText();

        assertThat(listed).hasSize(2).allSatisfy(LargeEvidenceTest::assertWhole);
        assertThat(viewer.read(here)).hasSizeLessThan(30_000).contains(here + "/notices/" + id);
        assertThat(viewer.read(here + "/notices/" + id)).isEqualTo("?q=1\na: b\n\n" + body);
        assertThat(viewer.read(here + "/evidence"))
                .contains("2" + "&lt;i&gt;ش😀&amp;.".repeat(60_000) + "</pre>")
                .containsPattern("</html>\\s*$");
        Map<String, byte[]> files = unzip(viewer.download(here + "/evidence.zip"));
        assertThat(new String(files.get("bodies/" + id + ".txt"), UTF_8)).isEqualTo(body);
        assertThat(Reply.parse(files.get("notices.json"))).containsExactlyElementsOf(listed);
        assertThat(staff.visitor("stranger")
                        .get("/console/m/" + staff.other.id() + "/payments/" + payment + "/notices/" + id)
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void ofManyNoticesTheTimelineListsTheLatestAndThoseThatChangedSomething() throws IOException {
        String payment = staff.shop.paid("stripe");
        int genuine = staff.shop.list("/v1/payments/" + payment + "/notices").size();
        store(staff.rig.core().database(), payment, "notice", 520, 1_000);
        String here = staff.path("/payments/" + payment);

        String page = viewer.read(here);

        assertThat(Pattern.compile("<li class=\"notice\"").matcher(page).results())
                .hasSize(101);
        assertThat(page)
                .contains("stripe-signature", "(" + (genuine + 419) + ")")
                .hasSizeLessThan(1_200_000);
        List<String> ids = new ArrayList<>();
        String after = "";
        for (int pages = 0; pages < 3; pages++) {
            JsonNode answer = staff.shop
                    .get("/v1/payments/" + payment + "/notices?limit=200" + after)
                    .expect(200);
            answer.get("data").forEach(notice -> ids.add(notice.get("id").asText()));
            assertThat(answer.get("next").isNull()).isEqualTo(pages == 2);
            after = "&after=" + answer.get("next").asText();
        }
        assertThat(ids).hasSize(genuine + 520).doesNotHaveDuplicates();
        assertThat(unzip(viewer.download(here + "/evidence.zip"))).hasSize(genuine + 520 + 2);
        assertThat(staff.shop
                        .get("/v1/payments/" + payment + "/notices?after=ntc_none")
                        .problem())
                .isEqualTo("422 invalid_field");
    }

    @Test
    void stalledReadersHoldNoConnectionAndAnErasureCutsThemOff() throws Exception {
        String payment = staff.shop.paid("stripe");
        store(staff.rig.core().database(), payment, "inquiry", 1, 3_000_000);
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(staff.rig.url() + "/v1/payments/" + payment + "/notices?source=inquiry"))
                .header("Authorization", "Bearer " + staff.shop.apiKey())
                .build();
        List<InputStream> stalled = new ArrayList<>();
        for (int i = 0; i < READERS; i++) {
            stalled.add(client.send(request, HttpResponse.BodyHandlers.ofInputStream())
                    .body());
        }

        staff.shop.post("/v1/payments/" + payment + "/erase", Map.of()).expect(200);

        try (LogTap log = new LogTap()) {
            for (InputStream answer : stalled) {
                assertThatThrownBy(() -> answer.transferTo(OutputStream.nullOutputStream()))
                        .isInstanceOf(IOException.class);
            }
            assertThat(log.text()).doesNotContain("Exception");
        }
    }

    private static void assertWhole(JsonNode notice) {
        assertThat(Hashes.sha256(
                        Base64.getDecoder().decode(notice.get("body_base64").asText())))
                .isEqualTo(notice.get("sha256").asText());
    }

    private static Map<String, byte[]> unzip(byte[] archive) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        }
        return files;
    }
}
