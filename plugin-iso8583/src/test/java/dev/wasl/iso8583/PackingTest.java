package dev.wasl.iso8583;

import static dev.wasl.iso8583.Fixtures.settings;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.solab.iso8583.IsoMessage;
import com.solab.iso8583.IsoType;
import com.solab.iso8583.MessageFactory;
import com.solab.iso8583.parse.FieldParseInfo;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.testkit.Vectors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackingTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final Message ECHO =
            Message.of("0800").with(7, "0115122930").with(11, "000122").with(70, "301");

    /** The fields that Wasl uses, written out again in j8583's terms. */
    private static final Map<Integer, String> LAYOUT = Stream.of(
                    "2 LLVAR 0",
                    "3 NUMERIC 6",
                    "4 NUMERIC 12",
                    "7 NUMERIC 10",
                    "11 NUMERIC 6",
                    "12 NUMERIC 6",
                    "13 NUMERIC 4",
                    "14 NUMERIC 4",
                    "22 NUMERIC 3",
                    "25 NUMERIC 2",
                    "32 LLVAR 0",
                    "37 ALPHA 12",
                    "38 ALPHA 6",
                    "39 ALPHA 2",
                    "41 ALPHA 8",
                    "42 ALPHA 15",
                    "48 LLLVAR 0",
                    "49 ALPHA 3",
                    "70 NUMERIC 3",
                    "90 NUMERIC 42")
            .map(line -> line.split(" ", 2))
            .collect(Collectors.toMap(parts -> Integer.valueOf(parts[0]), parts -> parts[1]));

    @Test
    void messagesThatAnotherLibraryPackedAreReadAndRepackedByteForByte() throws IOException {
        List<Json> vectors =
                Vectors.json("iso8583/messages.json").get("messages").list();

        assertThat(vectors).hasSize(13).allSatisfy(vector -> {
            SortedMap<Integer, String> fields = new TreeMap<>();
            IntStream.rangeClosed(2, 128)
                    .forEach(field -> vector.get("fields")
                            .get("" + field)
                            .optionalText()
                            .ifPresent(value -> fields.put(field, value)));
            Message message = new Message(vector.get("mti").text(), fields);
            assertPacks(
                    settings("bitmap", "hex").codec(),
                    message,
                    vector.get("hex_bitmap").text().getBytes(US_ASCII));
            assertPacks(
                    settings().codec(),
                    message,
                    HEX.parseHex(vector.get("binary_bitmap_as_hex").text()));
        });
    }

    @ParameterizedTest
    @CsvSource({"ascii, binary", "ascii, hex", "ebcdic, binary"})
    void j8583AgreesOnRandomMessages(String charset, String bitmap) throws Exception {
        Codec codec = settings("charset", charset, "bitmap", bitmap).codec();
        MessageFactory<IsoMessage> peer = new MessageFactory<>();
        peer.setCharacterEncoding(codec.charset().name());
        peer.setForceStringEncoding(true);
        peer.setUseBinaryBitmap(bitmap.equals("binary"));
        Map<Integer, FieldParseInfo> guide = new HashMap<>();
        LAYOUT.keySet().forEach(field -> {
            guide.put(
                    field,
                    FieldParseInfo.getInstance(
                            type(field), length(field), codec.charset().name(), false));
            guide.get(field).setForceStringDecoding(true);
        });
        peer.setParseMap(0x200, guide);
        Random random = new Random(8583);

        for (int i = 0; i < 200; i++) {
            IsoMessage theirs = peer.newMessage(0x200);
            Message ours = Message.of("0200");
            for (int field : new TreeSet<>(LAYOUT.keySet())) {
                if (random.nextBoolean()) {
                    int count = length(field) > 0 ? length(field) : 1 + random.nextInt(field == 48 ? 999 : 11);
                    String value = random.ints(count, 0, 10)
                            .mapToObj(Integer::toString)
                            .collect(Collectors.joining());
                    theirs.setValue(field, value, type(field), length(field));
                    ours = ours.with(field, value);
                }
            }

            assertPacks(codec, ours, theirs.writeData());
            IsoMessage read = peer.parseMessage(codec.pack(ours), 0);
            ours.fields()
                    .forEach((field, value) ->
                            assertThat(read.getField(field).toString()).isEqualTo(value));
        }
    }

    @ParameterizedTest
    @CsvSource({"ascii, text, binary", "ascii, bcd, binary", "ebcdic, text, hex", "ebcdic, bcd, binary"})
    void everyFieldSurvivesInEachDialect(String charset, String digits, String bitmap) {
        Codec codec =
                settings("charset", charset, "digits", digits, "bitmap", bitmap).codec();
        Message message = Message.of("0210");
        for (int field = 2; field <= FieldFormat.LAST_FIELD; field++) {
            FieldFormat format = FieldFormat.of(field);
            message = message.with(
                    field, (format.content() == FieldFormat.Content.BYTES ? "A7" : "7").repeat(format.length()));
        }

        assertThat(codec.unpack(codec.pack(message))).isEqualTo(message);
    }

    @Test
    void bcdPutsTheSpareHalfByteBeforeAFixedNumberAndAfterAnother() {
        assertPacks(
                settings("digits", "bcd").codec(),
                Message.of("0200").with(2, "12345").with(22, "123"),
                HEX.parseHex("0200" + "4000040000000000" + "05123450" + "0123"));
    }

    @Test
    void shortValuesArePaddedAndLongOnesRefusedWithoutBeingQuoted() {
        Codec codec = settings().codec();

        assertThat(codec.unpack(codec.pack(Message.of("0200").with(4, "150").with(41, "T1")))
                        .fields())
                .isEqualTo(Map.of(4, "000000000150", 41, "T1      "));
        for (String bad : List.of("99900000000000000001", "999x")) {
            assertThatThrownBy(() -> codec.pack(Message.of("0200").with(2, bad)))
                    .isInstanceOf(Malformed.class)
                    .hasMessage("the value does not fit field 2");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "02004000000000000000101234567890X, 1 bytes follow the last field",
        "0200400000000000000010123456789, the message ends within field 2",
        "020040000000000000001012345678X0, field 2 must be digits",
        "020040000000000000002012345678901234567890, field 2 is longer than 19",
        "0200400000000000000G, the bitmap must be hexadecimal",
        "02X0, the message type must be digits"
    })
    void aBadMessageIsNamed(String text, String problem) {
        assertThatThrownBy(() -> settings("bitmap", "hex").codec().unpack(text.getBytes(US_ASCII)))
                .isInstanceOf(Malformed.class)
                .hasMessage(problem);
    }

    @Test
    void anEmptySecondBitmapIsAccepted() {
        byte[] packed = ("0210" + "8000000002000000" + "0".repeat(16) + "05").getBytes(US_ASCII);

        assertThat(settings("bitmap", "hex").codec().unpack(packed))
                .isEqualTo(Message.of("0210").with(39, "05"));
    }

    @Test
    void theRetailMacHasItsKnownValue() {
        byte[] text = "Now is the time for all ".getBytes(US_ASCII);

        assertThat(new RetailMac(new Secret(Fixtures.MAC_KEY), 8).of(text))
                .asHexString()
                .isEqualTo("A1C72E74EA3FA9B6");
        assertThat(new RetailMac(new Secret(Fixtures.MAC_KEY), 4).of(text))
                .asHexString()
                .isEqualTo("A1C72E7400000000");
    }

    @Test
    void theMacIsTheLastFieldAndNoChangeGetsPastIt() {
        Codec signing = settings("mac", "retail8", "mac_key", Fixtures.MAC_KEY).codec();
        Codec plain = settings().codec();
        byte[] packed = signing.pack(ECHO);

        assertThat(signing.unpack(packed)).isEqualTo(ECHO);
        assertThat(plain.unpack(packed).fields().lastKey()).isEqualTo(128);
        assertThat(plain.unpack(signing.pack(ECHO.with(70, null))).fields().lastKey())
                .isEqualTo(64);
        assertThatThrownBy(() -> signing.unpack(plain.pack(ECHO))).hasMessage("the MAC is missing or wrong");
        for (int bit = 0; bit < packed.length * 8; bit++) {
            byte[] changed = packed.clone();
            changed[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThatThrownBy(() -> signing.unpack(changed)).isInstanceOf(Malformed.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"binary2, 0089", "binary2_inclusive, 008b", "binary4, 00000089", "ascii4, 30313337", "bcd2, 0137"})
    void aFrameStartsWithItsLengthAndItsHeader(String prefix, String expected) throws IOException {
        Framing framing =
                settings("length_prefix", prefix, "header", "6000010000").framing();
        byte[] frame = framing.wrap(new byte[132]);

        assertThat(HEX.formatHex(frame)).isEqualTo(expected + "6000010000" + "00".repeat(132));
        assertThat(framing.unwrap(framing.read(new ByteArrayInputStream(Arrays.copyOf(frame, 500)))))
                .hasSize(132);
        assertThatThrownBy(() -> framing.read(new ByteArrayInputStream(HEX.parseHex("7fffffff"))))
                .hasMessageContaining("length_prefix");
    }

    @ParameterizedTest
    @CsvSource({
        "0100, 0110",
        "0200, 0210",
        "0221, 0230",
        "0401, 0410",
        "0420, 0430",
        "0421, 0430",
        "0430, 0430",
        "0800, 0810"
    })
    void aRepeatHasTheAnswerOfItsFirstSending(String type, String answer) {
        assertThat(Message.of(type).answerType()).isEqualTo(answer);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "token_prefixes | 4",
                "token_prefixes | 999,41111",
                "token_prefixes | 99",
                "timeout | 41s",
                "timeout | 30",
                "port | 0",
                "host | tcp://bank",
                "terminal_id | 123456789",
                "header | 600",
                "timezone | Cairo",
                "tls_ca | not a certificate"
            })
    void aSettingThatCannotWorkIsNamed(String name, String value) {
        assertThatThrownBy(() -> settings(name, value))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(name + " ");
    }

    private static void assertPacks(Codec codec, Message message, byte[] packed) {
        assertThat(codec.pack(message)).isEqualTo(packed);
        assertThat(codec.unpack(packed)).isEqualTo(message);
    }

    private static IsoType type(int field) {
        return IsoType.valueOf(LAYOUT.get(field).replaceFirst(" .*", ""));
    }

    private static int length(int field) {
        return Integer.parseInt(LAYOUT.get(field).replaceFirst(".* ", ""));
    }
}
