package dev.rollscope.app.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.Command;
import dev.rollscope.api.Conversion;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.ForceOption;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.api.output.OutputBatch;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.OutputKind;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.model.Problem;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Writes any readable logs as native ones.")
public final class ConvertCommand implements Command {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final OutputKind KIND = new OutputKind("a converted log", true, OutputKind.UNSIGNED);

    @Mixin
    PathArguments paths = new PathArguments();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            required = true,
            description =
                    "A .jsonl or .jsonl.gz file, which takes every peer; or a folder, which gets a file for each.")
    Path output = Path.of("");

    @Mixin
    ForceOption force = new ForceOption();

    @Override
    public String name() {
        return "convert";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (Session session = paths.open(workbench, List.of())) {
            session.read();
            Conversion conversion = new Conversion(session);
            Map<Path, List<Conversion.Part>> files = Targets.of(output, conversion.parts());
            Map<Path, OutputFile> outputs = new LinkedHashMap<>();
            for (Path file : files.keySet()) {
                outputs.put(
                        file,
                        OutputFile.claim(file, KIND, Overwrite.onlyIfForced(force.isGiven()), paths.inputs(workbench)));
            }
            List<Problem> problems = new ArrayList<>(session.problems());
            try (OutputBatch batch = new OutputBatch()) {
                for (Map.Entry<Path, List<Conversion.Part>> file : files.entrySet()) {
                    batch.write(requireNonNull(outputs.get(file.getKey())), bytes -> {
                        try (Writer out = text(bytes, Targets.isGzip(file.getKey()))) {
                            problems.addAll(conversion.write(file.getValue(), out));
                        }
                    });
                }
                batch.publish();
            }
            files.forEach((file, parts) -> terminal.line("Wrote " + file + ": " + describe(parts) + "."));
            new ReadingReport(problems, session.passedOver()).print(terminal);
            return ExitCode.OK;
        }
    }

    private static Writer text(OutputStream bytes, boolean gzip) throws IOException {
        return new BufferedWriter(
                new OutputStreamWriter(gzip ? new GZIPOutputStream(bytes, BUFFER_BYTES) : bytes, UTF_8), BUFFER_BYTES);
    }

    private static String describe(List<Conversion.Part> parts) {
        long passes = parts.stream()
                .mapToLong(part -> part.recording().passes().size())
                .sum();
        return Words.count(passes, "pass") + " of " + Words.list(Listing.first(5, parts, Conversion.Part::title));
    }
}
