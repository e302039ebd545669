package dev.wasl.server.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Text as editors save it: UTF-8, or whatever a byte order mark says, with any line ending. */
final class TextFile {
    private static final int MAX_BYTES = 16 << 20;

    private TextFile() {}

    static String read(Path file, Function<String, ConfigError> error) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw error.apply("is larger than 16 MiB");
            }
            StringWriter text = new StringWriter();
            try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
                reader.transferTo(text);
            }
            return text.toString().replace("\r\n", "\n");
        } catch (NoSuchFileException e) {
            throw error.apply("does not exist");
        } catch (AccessDeniedException e) {
            throw error.apply("cannot be read: permission denied");
        } catch (CharacterCodingException e) {
            throw error.apply("is not UTF-8 text");
        } catch (IOException e) {
            throw error.apply("cannot be read: " + e.getMessage());
        }
    }
}
