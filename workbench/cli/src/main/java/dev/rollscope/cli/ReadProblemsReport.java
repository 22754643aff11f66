package dev.rollscope.cli;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Prints the problems in the logs and the files that were passed over, the same way in every command. */
@PluginApi
public record ReadProblemsReport(List<Problem> problems, List<String> passedOver) {
    private static final int SHOWN_PROBLEMS = 20;
    private static final int SHOWN_FILES = 5;

    public JsonObjectBuilder addTo(JsonObjectBuilder report) {
        return report.value("problems", JsonObjectBuilder.list(problems, ReadProblemsReport::json))
                .texts("passedOver", passedOver);
    }

    private static Value json(Problem problem) {
        JsonObjectBuilder fields = new JsonObjectBuilder().text("file", problem.file());
        switch (problem.place()) {
            case Problem.Line(long number) -> fields.whole("line", number);
            case Problem.Offset(long bytes) -> fields.whole("offset", bytes);
            case Problem.WholeFile _ -> {}
        }
        return fields.text("severity", problem.severity().name().toLowerCase(Locale.ROOT))
                .text("message", problem.message())
                .build();
    }

    /** Prints them at the end of a text report. */
    public void print(Terminal terminal) {
        if (!problems.isEmpty()) {
            terminal.line("");
            terminal.line(Terminal.Tone.HEADING, "Problems in the logs");
            worstFirst().forEach(line -> terminal.line("  " + line));
        }
        if (!passedOver.isEmpty()) {
            List<String> files = MessagePhrases.first(SHOWN_FILES, passedOver, name -> name);
            terminal.line("");
            terminal.line(Terminal.Tone.ASIDE, "Passed over: " + MessagePhrases.list(files) + ".");
        }
    }

    /** For a command whose standard output is data. */
    public void printToStandardError(Terminal terminal) {
        worstFirst().forEach(terminal::note);
    }

    private List<String> worstFirst() {
        List<Problem> sorted = problems.stream()
                .sorted(Comparator.comparing(Problem::severity).reversed())
                .toList();
        return MessagePhrases.first(SHOWN_PROBLEMS, sorted, Problem::toString);
    }
}
