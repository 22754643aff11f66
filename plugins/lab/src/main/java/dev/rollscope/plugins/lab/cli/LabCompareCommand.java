package dev.rollscope.plugins.lab.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.lab.compare.NetcodeStudy;
import dev.rollscope.plugins.lab.compare.NetcodeStudy.Result;
import dev.rollscope.plugins.lab.compare.NetcodeStudyFigure;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        Map<NetcodeStudy, LabMatchSettings> studies = new LinkedHashMap<>();
        for (String id : chosen.isEmpty() ? NamedEnumOption.ids(NetcodeStudy.class) : chosen) {
            NetcodeStudy study = studyNamed(id);
            studies.put(study, study.suggested().withUserChanges(match::apply));
        }
        List<Result> results = new ArrayList<>();
        for (Map.Entry<NetcodeStudy, LabMatchSettings> study : studies.entrySet()) {
            results.add(study.getKey().run(study.getValue(), LabProgressListener.NONE));
            if (!json) {
                print(results.getLast(), results.size() > 1, terminal);
            }
        }
        if (json) {
            Value comparisons = JsonObjectBuilder.list(results, LabCompareCommand::json);
            JsonPrettyPrinter.print(
                    new JsonObjectBuilder().value("comparisons", comparisons).build(), terminal);
        }
        return ExitCode.OK;
    }

    private static NetcodeStudy studyNamed(String id) throws UserException {
        try {
            return NamedEnumOption.parse(NetcodeStudy.class, id);
        } catch (IllegalArgumentException e) {
            throw new UserException("STUDY: " + e.getMessage() + ".");
        }
    }

    private static void print(Result result, boolean followsAnother, Terminal terminal) {
        if (followsAnother) {
            terminal.line("");
        }
        terminal.line(Terminal.Tone.HEADING, result.study().title);
        List<List<String>> cells = result.cells(LabCompareCommand::heading, NetcodeStudyFigure::format);
        TerminalTable table = new TerminalTable(cells.getFirst());
        cells.stream().skip(1).forEach(table::add);
        table.print(terminal);
        boolean measured = result.columns().stream().anyMatch(NetcodeStudyFigure::measured);
        terminal.line(Terminal.Tone.ASIDE, "  " + result.note() + (measured ? " * Measured on this machine." : ""));
        terminal.flush();
    }

    private static String heading(NetcodeStudyFigure figure) {
        return figure.title + (figure.unit.isEmpty() ? "" : " (" + figure.unit + ")") + (figure.measured() ? "*" : "");
    }

    private static Value json(Result result) {
        Value columns = JsonObjectBuilder.list(
                result.columns(),
                figure -> new JsonObjectBuilder()
                        .text("name", figure.title)
                        .text("unit", figure.unit)
                        .value("measured", new Value.Bool(figure.measured()))
                        .build());
        Value rows = JsonObjectBuilder.list(
                result.rows(),
                row -> new JsonObjectBuilder()
                        .text("name", row.name())
                        .value("values", JsonObjectBuilder.list(row.values(), Value.Real::new))
                        .build());
        return new JsonObjectBuilder()
                .text("id", result.study().id())
                .text("title", result.study().title)
                .text("setting", result.study().setting)
                .value("columns", columns)
                .value("rows", rows)
                .text("note", result.note())
                .build();
    }
}
