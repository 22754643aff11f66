package dev.rollscope.adapters.openra;

import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the RNG, traits and effects of a sync report into a state. */
final class OpenRaStateParser implements DumpLineParser<StructValue> {
    static final String RANDOM = "SharedRandom";

    private static final Pattern DRAWS = Pattern.compile(RANDOM + ": (-?[0-9]+) \\(#(-?[0-9]+)\\)");

    /**
     * A trait's heading is "id type owner trait (hash)", and the owner may have spaces. An effect's is "name (hash)".
     */
    private static final Pattern HEADING =
            Pattern.compile("\\s++(?:([0-9]+) (\\S+) (.*) )?([^\\s:]+) \\((-?[0-9]{1,10})\\)");

    private final StructValue.Builder state = StructValue.builder();
    private final Map<String, List<DumpField>> actors = new LinkedHashMap<>();
    private final List<Value> effects = new ArrayList<>();
    private final List<DumpField> fields = new ArrayList<>();
    private @Nullable Matcher heading;

    static boolean isHeading(String line) {
        return line.endsWith(")") && HEADING.matcher(line).matches();
    }

    /** One probe for each trait's and effect's own hash. */
    static PassDetails probes(LogLineRange lines) throws UnreadableException {
        List<PassDetails.Probe> probes = lines.parse(DumpLineParser.keeping(OpenRaStateParser::isHeading)).stream()
                .map(HEADING::matcher)
                .filter(Matcher::matches)
                .map(match -> new PassDetails.Probe(
                        match.group(4) + (match.group(1) == null ? "" : " of " + match.group(2) + " " + match.group(1)),
                        new Hash.Int(Long.parseLong(match.group(5)))))
                .toList();
        return new PassDetails(probes, List.of(), Map.of(), OptionalLong.empty());
    }

    @Override
    public void line(String text) throws MalformedTextException {
        Matcher match = HEADING.matcher(text);
        if (text.endsWith(")") && match.matches()) {
            close();
            heading = match;
        } else if (heading != null && Character.isWhitespace(text.charAt(0))) {
            fields.add(DumpField.split(text.strip(), OpenRaStateParser::value));
        } else if (match.usePattern(DRAWS).matches()) {
            state.put(
                    RANDOM,
                    StructValue.builder()
                            .put("last", PrintedValueParser.parse(match.group(1)))
                            .put("draws", PrintedValueParser.parse(match.group(2)))
                            .build());
        } else if (!text.equals("Synced Traits:") && !text.equals("Synced Effects:")) {
            throw new MalformedTextException("the line is not a trait, an effect or a field");
        }
    }

    private static Value value(String text) {
        return Objects.requireNonNullElseGet(PrintedValueParser.vector(text), () -> PrintedValueParser.parse(text));
    }

    private void close() {
        if (heading == null) {
            return;
        }
        if (heading.group(1) == null) {
            fields.addFirst(new DumpField("effect", new Value.Text(heading.group(4))));
            effects.add(DumpField.struct(fields));
        } else {
            List<DumpField> actor = actors.computeIfAbsent(heading.group(1), _ -> new ArrayList<>());
            if (actor.isEmpty()) {
                actor.add(new DumpField("id", PrintedValueParser.parse(heading.group(1))));
                actor.add(new DumpField("type", new Value.Text(heading.group(2))));
                actor.add(new DumpField("owner", new Value.Text(heading.group(3))));
            }
            actor.add(new DumpField(heading.group(4), DumpField.struct(fields)));
        }
        fields.clear();
    }

    @Override
    public StructValue finish() {
        close();
        List<Value> all = actors.values().stream()
                .<Value>map(actor -> DumpField.struct(actor, ListAlignment.AS_SEQUENCE))
                .toList();
        return state.put("actors", new Value.Seq(all, ListAlignment.BY_ID))
                .put("effects", new Value.Seq(effects, ListAlignment.AS_SEQUENCE))
                .build();
    }
}
