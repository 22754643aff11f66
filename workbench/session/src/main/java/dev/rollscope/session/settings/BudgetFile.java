package dev.rollscope.session.settings;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes a performance budget; docs/leads.md has the format. Unknown keys are errors, to catch typos. */
@PluginApi
public record BudgetFile(Path path) {
    public static final String USUAL_NAME = "rollscope-budget.json";

    private static final int VERSION = 1;
    private static final int MAX_BYTES = 64 << 10;

    /** The budget that applies in a folder, or the place for a new one. */
    public static Path nearest(Path folder) {
        return SettingsAndLogPaths.nearest(folder, USUAL_NAME);
    }

    /** A missing file gives a budget without limits. */
    public PerformanceBudget read() throws UserException {
        if (Files.notExists(path)) {
            return PerformanceBudget.NONE;
        }
        JsonNode root = parse();
        JsonNode version = root.path("version");
        if (!version.isInt() || !root.path("limits").isObject()) {
            throw failure("is not a budget file. One looks like {\"version\": 1, \"limits\": {\"maxDepth\": 8}}");
        }
        if (version.intValue() != VERSION) {
            throw failure("is of version " + version + ", and this Rollscope reads version " + VERSION);
        }
        for (String key : root.propertyNames()) {
            if (!key.equals("version") && !key.equals("limits")) {
                throw failure(
                        "has the key " + JsonPrinter.quoted(key) + ", and only \"version\" and \"limits\" are known");
            }
        }
        Map<PerformanceFigure, Double> limits = new EnumMap<>(PerformanceFigure.class);
        for (Map.Entry<String, JsonNode> entry : root.path("limits").properties()) {
            PerformanceFigure figure =
                    PerformanceFigure.withKey(entry.getKey()).orElseThrow(() -> unknown(entry.getKey()));
            limits.put(figure, limit(figure, entry.getValue()));
        }
        return new PerformanceBudget(limits);
    }

    private JsonNode parse() throws UserException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw failure("is larger than the limit of 64 KiB for a budget");
            }
            return JsonMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build()
                    .readTree(bytes);
        } catch (IOException e) {
            throw failure("cannot be read: " + UserException.reason(e));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            // Jackson's message ends with details of the parser in brackets, which mean nothing to the user.
            throw failure("is damaged" + place + ": "
                    + e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for |bound as).*", ""));
        }
    }

    private double limit(PerformanceFigure figure, JsonNode value) throws UserException {
        double limit = value.doubleValue(Double.NaN);
        Optional<String> objection = PerformanceBudget.whyInvalid(figure, limit);
        if (objection.isPresent()) {
            throw failure("gives " + value + " for " + figure.key() + ", which takes " + objection.get());
        }
        return limit;
    }

    private UserException unknown(String key) {
        return failure("limits " + JsonPrinter.quoted(key) + ", which is not a figure. The figures are "
                + MessagePhrases.list(Stream.of(PerformanceFigure.values())
                        .map(PerformanceFigure::key)
                        .toList()));
    }

    /** Replaces a file only if it is a valid budget. Each limit gets a line of its own, which keeps diffs small. */
    public void write(PerformanceBudget budget) throws UserException {
        OutputFile output = OutputFile.claimToEdit(path);
        try {
            read();
        } catch (UserException e) {
            throw new UserException(e.getMessage() + " It is left as it is: fix it, or save under another name.");
        }
        String limits = budget.limits().entrySet().stream()
                .map(limit -> "\n    " + JsonPrinter.quoted(limit.getKey().key()) + ": "
                        + BigDecimal.valueOf(limit.getValue())
                                .stripTrailingZeros()
                                .toPlainString())
                .collect(Collectors.joining(","));
        output.write("{\n  \"version\": " + VERSION + ",\n  \"limits\": {" + limits + "\n  }\n}\n");
    }

    private UserException failure(String predicate) {
        return new UserException(path + " " + predicate + ".");
    }
}
