package dev.wasl.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/** Compiles a real plugin jar. Its provider's identity is its version, read from a class that loads only then. */
public record PluginJar(String id, String version, String requires, String members) {
    private static final String SOURCE = """
            package acme;
            import dev.wasl.spi.*;
            import dev.wasl.spi.notice.*;
            public class Gateway implements Provider<String> {
                public String id() { return "%s"; }
                public String settings(Settings settings) { return ""; }
                public Signature signature(Notice notice) { return null; }
                public Reading read(Notice notice, String settings) { return null; }
                public String identity(String settings) { return Late.version(); }
                static class Late { static String version() { return "%s"; } }
                %s
            }
            """;

    public static PluginJar of(String id, String version) {
        return new PluginJar(id, version, ">=1.0.0 & <2.0.0", "");
    }

    public PluginJar requiring(String api) {
        return new PluginJar(id, version, api, members);
    }

    public PluginJar with(String source) {
        return new PluginJar(id, version, requires, source);
    }

    public byte[] bytes() throws IOException {
        return compile(SOURCE.formatted(id, version, members));
    }

    /** With this source of {@code acme.Gateway} in place of the usual one. */
    public byte[] compile(String gateway) throws IOException {
        Path folder = Files.createTempDirectory("plugin-source-");
        Path source = Files.writeString(folder.resolve("Gateway.java"), gateway);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
                .isZero();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest());
                Stream<Path> classes = Files.list(folder.resolve("acme"))) {
            jar.putNextEntry(new JarEntry("META-INF/extensions.idx"));
            jar.write("acme.Gateway\n".getBytes(UTF_8));
            // Stands for a bundled copy of the API: loading it would fail.
            jar.putNextEntry(new JarEntry("dev/wasl/spi/Provider.class"));
            for (Path file : classes.toList()) {
                jar.putNextEntry(new JarEntry("acme/" + file.getFileName()));
                Files.copy(file, jar);
            }
        }
        PathUtils.deleteDirectory(folder);
        return bytes.toByteArray();
    }

    private Manifest manifest() {
        Manifest manifest = new Manifest();
        Attributes entries = manifest.getMainAttributes();
        entries.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        entries.putValue("Plugin-Id", "plugin-" + id);
        entries.putValue("Plugin-Version", version);
        entries.putValue("Plugin-Requires", requires);
        if (members.contains("class Lifecycle")) {
            entries.putValue("Plugin-Class", "acme.Gateway$Lifecycle");
        }
        return manifest;
    }
}
