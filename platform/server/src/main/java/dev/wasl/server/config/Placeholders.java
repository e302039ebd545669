package dev.wasl.server.config;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills placeholders in one scalar, after parsing, so that what they bring is never read as YAML or filled again. */
final class Placeholders {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<escaped>\\$\\$\\{)|\\$\\{(?:file:(?<file>[^}]+)}|(?<name>[A-Za-z_]\\w*)})?");

    private final Map<String, String> environment;
    /** Each file is read once, so that one reading of the configuration sees one version of it. */
    private final Map<Path, String> files = new HashMap<>();

    Placeholders(Map<String, String> environment) {
        this.environment = environment;
    }

    String fill(String text, Location location) {
        Matcher matcher = PLACEHOLDER.matcher(text);
        return matcher.replaceAll(match -> Matcher.quoteReplacement(replacement(matcher, location)));
    }

    private String replacement(Matcher placeholder, Location location) {
        if (placeholder.group("escaped") != null) {
            return "${";
        }
        if (placeholder.group("file") != null) {
            return files.computeIfAbsent(
                    location.resolve(placeholder.group("file")),
                    file -> TextFile.read(file, problem -> location.error("needs " + file + ", which " + problem))
                            .strip());
        }
        String name = placeholder.group("name");
        if (name == null) {
            throw location.error(
                    "has a ${ that is neither ${NAME} nor ${file:PATH}; write $${ to mean those characters");
        }
        String value = environment.get(name);
        if (value == null) {
            throw location.error("needs the environment variable " + name + ", which is not set");
        }
        return value;
    }
}
