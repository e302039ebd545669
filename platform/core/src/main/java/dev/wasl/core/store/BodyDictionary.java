package dev.wasl.core.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.core.support.Hashes;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What is left of a JSON body and its headers without their values: the members' names, and the layout. A body is too
 * short to repeat itself, and with this as deflate's preset dictionary it comes out half as large. A dictionary outlives
 * any erasure, so it takes no string, no number, and none of the names in {@code metadata}, which a merchant chooses.
 *
 * @param id the same for all bodies that have the same names in the same order
 */
@SuppressWarnings("ArrayRecordComponent") // Dictionaries are told apart by their ids.
record BodyDictionary(long id, byte[] content) {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern TOKEN = Pattern.compile(
            "(?<name>\"[A-Za-z][\\w-]{0,63}\"(?=\\s*+:))|(?<string>" + STRING
                    + ")|(?<layout>[\\s,:]++|null|true|false)|(?<open>[\\[{])|(?<close>[\\]}])",
            Pattern.DOTALL);

    static BodyDictionary of(byte[] body) {
        StringBuilder names = new StringBuilder();
        StringBuilder content = new StringBuilder();
        String lastName = "";
        int depthInMetadata = 0;
        for (Matcher token = TOKEN.matcher(new String(body, ISO_8859_1)); token.find(); ) {
            if (token.start("open") >= 0 && (depthInMetadata > 0 || lastName.equalsIgnoreCase("\"metadata\""))) {
                depthInMetadata++;
            } else if (depthInMetadata > 0) {
                depthInMetadata -= token.start("close") >= 0 ? 1 : 0;
            } else if (token.start("name") >= 0) {
                lastName = token.group();
                names.append(lastName);
                content.append(lastName);
            } else {
                content.append(token.start("string") >= 0 ? "\"\"" : token.group());
            }
        }
        return new BodyDictionary(
                ByteBuffer.wrap(Hashes.sha256().digest(names.toString().getBytes(ISO_8859_1)))
                        .getLong(),
                content.toString().getBytes(ISO_8859_1));
    }
}
