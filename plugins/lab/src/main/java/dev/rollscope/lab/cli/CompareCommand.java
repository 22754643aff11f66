package dev.rollscope.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.cli.Table;
import dev.rollscope.lab.compare.Comparison;
import dev.rollscope.lab.compare.Study;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.lab.netcode.Choice;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "compare",
        abbreviateSynopsis = true,
        description = "Plays one match and seed under several settings, and prints a table.")
final class CompareCommand implements Command {
    @Parameters(
            paramLabel = "STUDY",
            description = "input-delay, channels, reconnect, saving, ticks or prediction. Default: all of them.")
    List<String> chosen = new ArrayList<>();

    @Mixin
    MatchOptions match = new MatchOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "compare";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        Map<Study, MatchSettings> studies = new LinkedHashMap<>();
        for (String id : chosen.isEmpty() ? Choice.ids(Study.class) : chosen) {
            Study study = Given.checked(() -> Given.choice("STUDY", Study.class, id));
            studies.put(study, match.applyTo(study.suggested(), unchanged -> {}));
        }
        List<Value> documents = new ArrayList<>();
        studies.forEach((study, settings) -> {
            Comparison comparison = study.run(settings, Progress.NONE);
            if (!json) {
                print(comparison, !documents.isEmpty(), terminal);
            }
            documents.add(json(study, comparison));
        });
        if (json) {
            JsonLayout.print(
                    new Fields()
                            .value("comparisons", Fields.list(documents, each -> each))
                            .build(),
                    terminal);
        }
        return ExitCode.OK;
    }

    private static void print(Comparison comparison, boolean followsAnother, Terminal terminal) {
        if (followsAnother) {
            terminal.line("");
        }
        terminal.line(Terminal.Tone.HEADING, comparison.title());
        List<Comparison.Column> columns = comparison.columns();
        Table table = new Table(
                Stream.concat(Stream.of(comparison.setting()), columns.stream().map(CompareCommand::heading))
                        .toList());
        for (Comparison.Row row : comparison.rows()) {
            Stream<String> cells = IntStream.range(0, columns.size())
                    .mapToObj(column -> columns.get(column).format(row.values().get(column)));
            table.add(Stream.concat(Stream.of(row.name()), cells).toList());
        }
        table.print(terminal);
        boolean measured = columns.stream().anyMatch(Comparison.Column::measured);
        terminal.line(Terminal.Tone.ASIDE, "  " + comparison.note() + (measured ? " * Measured on this machine." : ""));
        terminal.flush();
    }

    private static String heading(Comparison.Column column) {
        return column.name()
                + (column.unit().isEmpty() ? "" : " (" + column.unit() + ")")
                + (column.measured() ? "*" : "");
    }

    private static Value json(Study study, Comparison comparison) {
        return new Fields()
                .text("id", study.id())
                .text("title", comparison.title())
                .text("setting", comparison.setting())
                .value(
                        "columns",
                        Fields.list(
                                comparison.columns(),
                                column -> new Fields()
                                        .text("name", column.name())
                                        .text("unit", column.unit())
                                        .value("measured", new Value.Bool(column.measured()))
                                        .build()))
                .value(
                        "rows",
                        Fields.list(
                                comparison.rows(),
                                row -> new Fields()
                                        .text("name", row.name())
                                        .value("values", Fields.list(row.values(), Value.Real::new))
                                        .build()))
                .text("note", comparison.note())
                .build();
    }
}
