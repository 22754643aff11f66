package dev.rollscope.plugins.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.compare.NetcodeStudy;
import dev.rollscope.plugins.lab.compare.StudyResultTable;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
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
final class LabCompareCommand implements Command {
    @Parameters(
            paramLabel = "STUDY",
            description = "input-delay, channels, reconnect, saving, ticks or prediction. Default: all of them.")
    List<String> chosen = new ArrayList<>();

    @Mixin
    LabMatchOptions match = new LabMatchOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "compare";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        Map<NetcodeStudy, MatchSettings> studies = new LinkedHashMap<>();
        for (String id : chosen.isEmpty() ? NamedEnumOption.ids(NetcodeStudy.class) : chosen) {
            NetcodeStudy study = LabOptionParser.checked(() -> LabOptionParser.choice("STUDY", NetcodeStudy.class, id));
            studies.put(study, match.applyTo(study.suggested(), unchanged -> {}));
        }
        List<Value> documents = new ArrayList<>();
        studies.forEach((study, settings) -> {
            StudyResultTable result = study.run(settings, LabProgressListener.NONE);
            if (!json) {
                print(result, !documents.isEmpty(), terminal);
            }
            documents.add(json(study, result));
        });
        if (json) {
            JsonPrettyPrinter.print(
                    new JsonObjectBuilder()
                            .value("comparisons", JsonObjectBuilder.list(documents, each -> each))
                            .build(),
                    terminal);
        }
        return ExitCode.OK;
    }

    private static void print(StudyResultTable result, boolean followsAnother, Terminal terminal) {
        if (followsAnother) {
            terminal.line("");
        }
        terminal.line(Terminal.Tone.HEADING, result.title());
        List<StudyResultTable.Column> columns = result.columns();
        TerminalTable table = new TerminalTable(
                Stream.concat(Stream.of(result.setting()), columns.stream().map(LabCompareCommand::heading))
                        .toList());
        for (StudyResultTable.Row row : result.rows()) {
            Stream<String> cells = IntStream.range(0, columns.size())
                    .mapToObj(column -> columns.get(column).format(row.values().get(column)));
            table.add(Stream.concat(Stream.of(row.name()), cells).toList());
        }
        table.print(terminal);
        boolean measured = columns.stream().anyMatch(StudyResultTable.Column::measured);
        terminal.line(Terminal.Tone.ASIDE, "  " + result.note() + (measured ? " * Measured on this machine." : ""));
        terminal.flush();
    }

    private static String heading(StudyResultTable.Column column) {
        return column.name()
                + (column.unit().isEmpty() ? "" : " (" + column.unit() + ")")
                + (column.measured() ? "*" : "");
    }

    private static Value json(NetcodeStudy study, StudyResultTable result) {
        return new JsonObjectBuilder()
                .text("id", study.id())
                .text("title", result.title())
                .text("setting", result.setting())
                .value(
                        "columns",
                        JsonObjectBuilder.list(
                                result.columns(),
                                column -> new JsonObjectBuilder()
                                        .text("name", column.name())
                                        .text("unit", column.unit())
                                        .value("measured", new Value.Bool(column.measured()))
                                        .build()))
                .value(
                        "rows",
                        JsonObjectBuilder.list(
                                result.rows(),
                                row -> new JsonObjectBuilder()
                                        .text("name", row.name())
                                        .value("values", JsonObjectBuilder.list(row.values(), Value.Real::new))
                                        .build()))
                .text("note", result.note())
                .build();
    }
}
