package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.payments.Emails;
import dev.wasl.core.payments.Phones;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.stream.Stream;

/** A phone number or an e-mail address as a payer types it. Its normal form must not change when it is read again. */
final class ContactTarget implements Target {
    /** The longest that the API and the pages pass on. */
    private static final int MAX_LENGTH = 255;

    @Override
    public List<byte[]> seeds() {
        return Stream.of("٠١٠ ٠١٢٣-٤٥٦٧", "+44 (0)20 7946 0958", " Payer.One+tea@مثال.example ")
                .map(seed -> seed.getBytes(UTF_8))
                .toList();
    }

    @Override
    public boolean take(byte[] input) {
        String typed = new String(input, 0, Math.min(input.length, MAX_LENGTH), UTF_8);
        String phone = Phones.normalize(typed);
        assertThat(Phones.normalize(phone)).isEqualTo(phone);
        try {
            String address = Emails.normalize("email", typed);
            assertThat(Emails.normalize("email", address)).isEqualTo(address);
            return true;
        } catch (InvalidField refused) {
            return phone.startsWith("+");
        }
    }
}
