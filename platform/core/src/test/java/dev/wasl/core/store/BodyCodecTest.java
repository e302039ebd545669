package dev.wasl.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import java.util.HexFormat;
import java.util.Random;
import org.jooq.JSON;
import org.junit.jupiter.api.Test;

class BodyCodecTest {
    private static final BodyDictionary DICTIONARY = dictionaryOf("{\"amount\": 1, \"currency\": \"EGP\"}");

    @Test
    void anyBytesComeBackAsTheyWere() {
        Random random = new Random(1);
        for (int length = 0; length < 16_000; length = length * 2 + 1) {
            byte[] body = new byte[length];
            random.nextBytes(body);
            for (BodyDictionary dictionary : new BodyDictionary[] {DICTIONARY, null}) {
                NoticeBodiesRecord back = BodyCodec.expand(
                        BodyCodec.compress(row(body), dictionary), dictionary == null ? null : dictionary.content());

                assertThat(back.getBody()).isEqualTo(body);
                assertThat(back.getHeaders().data()).isEqualTo("{\"name\": \"منى\"}");
                assertThat(back.getQuery()).isEqualTo("q=é");
            }
        }
    }

    @Test
    void theStoredFormIsPlainZlib() {
        NoticeBodiesRecord stored = new NoticeBodiesRecord()
                .setSize(9)
                .setCompressed(HexFormat.of().parseHex("789cabae6548b43564c860c864000012810299"));

        NoticeBodiesRecord back = BodyCodec.expand(stored, null);

        assertThat(back.getHeaders().data() + " " + back.getQuery()).isEqualTo("{} a=1");
        assertThat(back.getBody()).containsExactly('h', 0, 'i', 0);
    }

    @Test
    void damageNeverPassesForEvidence() {
        NoticeBodiesRecord stored = BodyCodec.compress(row("{\"amount\": 150}".getBytes(UTF_8)), DICTIONARY);
        assertThatThrownBy(() -> BodyCodec.expand(stored, null)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> BodyCodec.expand(stored, new byte[] {1})).hasMessageContaining("damaged");

        stored.getCompressed()[12] ^= 1;
        assertThatThrownBy(() -> BodyCodec.expand(stored, DICTIONARY.content())).hasMessageContaining("damaged");
    }

    @Test
    void aDictionaryHoldsNoValueAndNoNameThatAMerchantChose() {
        BodyDictionary dictionary = dictionaryOf("""
                {"name":"Mona \\"Adel\\": x","phone":201001234567,"mona@example.com":true,"tags":["Mona"],\
                "metadata":{"mona":{"adel":[1]},"adel":"}"},"inner":"{\\"mona\\":1}","last":null} Mona=Adel""");

        assertThat(new String(dictionary.content(), UTF_8))
                .isEqualTo(
                        "{\"name\":\"\",\"phone\":,\"\":true,\"tags\":[\"\"],\"metadata\":,\"inner\":\"\",\"last\":null} ");
    }

    @Test
    void bodiesWithTheSameNamesShareADictionary() {
        assertThat(dictionaryOf("{\"amount\": null, \"currency\": \"USD\"}").id())
                .isEqualTo(DICTIONARY.id());
        assertThat(dictionaryOf("{\"amount\": 1}").id()).isNotEqualTo(DICTIONARY.id());
    }

    private static BodyDictionary dictionaryOf(String body) {
        return BodyDictionary.of(body.getBytes(UTF_8));
    }

    private static NoticeBodiesRecord row(byte[] body) {
        return new NoticeBodiesRecord()
                .setHeaders(JSON.json("{\"name\": \"منى\"}"))
                .setQuery("q=é")
                .setBody(body);
    }
}
