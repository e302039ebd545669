package dev.wasl.core.reconciliation;

import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a file is refused, in a form that a page can put into its reader's language. It is the cause of the refusal. */
public final class FileProblem extends RuntimeException {
    /** The file is a table, in a layout that nothing describes. */
    public static final String UNKNOWN_COLUMNS = "columns";

    /** @param values what the text's places stand for */
    public record Sentence(String key, List<Object> values) {}

    private final transient List<Sentence> sentences;

    private FileProblem(List<Sentence> sentences) {
        super(null, null, false, false);
        this.sentences = sentences;
    }

    public static FileProblem of(String key, Object... values) {
        return new FileProblem(List.of(new Sentence(key, List.of(values))));
    }

    public static Optional<FileProblem> behind(InvalidField refusal) {
        return refusal.getCause() instanceof FileProblem problem ? Optional.of(problem) : Optional.empty();
    }

    public FileProblem then(FileProblem more) {
        return new FileProblem(
                Stream.concat(sentences.stream(), more.sentences.stream()).toList());
    }

    public List<Sentence> sentences() {
        return sentences;
    }

    public boolean has(String key) {
        return sentences.stream().anyMatch(sentence -> sentence.key().equals(key));
    }

    /** @param problem for the API and the command; it continues a sentence that starts with "file" */
    public InvalidField refusal(String problem) {
        InvalidField refusal = new InvalidField("file", problem);
        refusal.initCause(this);
        return refusal;
    }
}
