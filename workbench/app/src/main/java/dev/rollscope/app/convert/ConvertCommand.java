package dev.rollscope.app.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.Problem;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.NativeLogConverter;
import dev.rollscope.session.NativeLogConverter.ConvertedLog;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.OverwritePolicy;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Converts logs of any supported format to native logs.")
public final class ConvertCommand implements Command {
    private static final int MAX_NAME = 60;

    /** On Windows, what is written to {@code nul.jsonl} is lost. */
    private static final String WINDOWS_DEVICES = "(?i)con|prn|aux|nul|(com|lpt)\\p{N}";

    private static final int BUFFER_BYTES = 64 << 10;
    private static final OutputFileKind KIND = new OutputFileKind("a converted log", true, OutputFileKind.UNSIGNED);

    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            required = true,
            description = "A .jsonl or .jsonl.gz file for all the peers, or a folder for one file each.")
    Path output = Path.of("");

    @Mixin
    ForceOption force = new ForceOption();

    @Override
    public String name() {
        return "convert";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (LogSession session = paths.open(workbench, List.of())) {
            session.read();
            NativeLogConverter converter = new NativeLogConverter(session);
            Map<Path, List<ConvertedLog>> files = targets(output, converter.logs());
            Map<Path, OutputFile> outputs = new LinkedHashMap<>();
            for (Path file : files.keySet()) {
                outputs.put(
                        file,
                        OutputFile.claim(
                                file, KIND, OverwritePolicy.onlyIfForced(force.isGiven()), paths.inputs(workbench)));
            }
            List<Problem> problems = new ArrayList<>(session.problems());
            try (OutputFileBatch batch = new OutputFileBatch()) {
                for (Map.Entry<Path, List<ConvertedLog>> file : files.entrySet()) {
                    batch.write(requireNonNull(outputs.get(file.getKey())), bytes -> {
                        try (Writer out = text(bytes, isGzip(file.getKey()))) {
                            problems.addAll(converter.write(file.getValue(), out));
                        }
                    });
                }
                batch.publish();
            }
            files.forEach((file, logs) -> terminal.line("Wrote " + file + ": " + describe(logs) + "."));
            new ReadProblemsReport(problems, session.passedOver()).print(terminal);
            return ExitCode.OK;
        }
    }

    private static Writer text(OutputStream bytes, boolean gzip) throws IOException {
        return new BufferedWriter(
                new OutputStreamWriter(gzip ? new GZIPOutputStream(bytes, BUFFER_BYTES) : bytes, UTF_8), BUFFER_BYTES);
    }

    private static String describe(List<ConvertedLog> logs) {
        long passes =
                logs.stream().mapToLong(log -> log.recording().passes().size()).sum();
        return MessagePhrases.count(passes, "pass") + " of "
                + MessagePhrases.list(MessagePhrases.first(5, logs, ConvertedLog::title));
    }

    private static boolean isGzip(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Decides which files {@code convert} writes. */
    private static Map<Path, List<ConvertedLog>> targets(Path output, List<ConvertedLog> logs) throws UserException {
        String name = String.valueOf(output.getFileName());
        if (!Files.isDirectory(output) && name.matches("(?i).+\\.jsonl(\\.gz)?")) {
            return Map.of(output, logs);
        }
        if (!Files.isDirectory(output)
                && (Files.exists(output) || name.matches("(?i).+\\.(json|gz|zip|log|txt|csv)"))) {
            throw new UserException(
                    "-o takes a file that ends in .jsonl or .jsonl.gz, or a folder, and " + output + " is neither.");
        }
        Map<Path, List<ConvertedLog>> files = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (ConvertedLog log : logs) {
            String plain = fileName(log.title());
            if (output.getFileSystem().getSeparator().equals("\\") && plain.matches(WINDOWS_DEVICES)) {
                plain += "_";
            }
            String free = plain;
            for (int copy = 2; !taken.add(free.toLowerCase(Locale.ROOT)); copy++) {
                free = plain + "-" + copy;
            }
            files.put(output.resolve(free + ".jsonl"), List.of(log));
        }
        return files;
    }

    /** A peer's name comes from its log, and must not lead out of the folder. */
    private static String fileName(String title) {
        String safe = title.replaceAll("[^\\p{L}\\p{N}_-]+", "_");
        return safe.isEmpty()
                ? "peer"
                : safe.substring(
                        0, safe.offsetByCodePoints(0, Math.min(MAX_NAME, safe.codePointCount(0, safe.length()))));
    }
}
