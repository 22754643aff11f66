package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.rollscope.parse.NativeHeaderReader;
import dev.rollscope.adapters.rollscope.schema.EntityPairingStateRef;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeRecordBuilder;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a recording's header. Other formats mark local keys and list alignment on the values themselves, so this scans
 * every value to find what the header must declare.
 */
final class NativeHeaderWriter {
    private final Map<String, Set<AttributePath>> markedLocal = new LinkedHashMap<>();
    private final Set<String> comparedKeys = new HashSet<>();
    private final Map<String, ListAlignment> lists = new TreeMap<>();
    private final Set<String> listsById = new HashSet<>();
    private final List<PathStep> path = new ArrayList<>();
    private final Set<Problem> unreadable = new LinkedHashSet<>();

    /** Decodes every state. */
    NativeHeaderWriter(Recording recording) {
        RecordedPasses passes = recording.passes();
        for (int pass = 0; pass < passes.size(); pass++) {
            state(passes.state(pass));
            passes.inputs(pass).players().forEach(used -> input(used.player(), used.value()));
        }
        for (int arrival = 0; arrival < recording.arrivals().size(); arrival++) {
            input(recording.arrivals().player(arrival), recording.arrivals().value(arrival));
        }
        recording.events().ofType(Event.Restore.class).forEach(restore -> state(restore.state()));
        recording.events().ofType(Event.Snapshot.class).forEach(snapshot -> state(snapshot.state()));
    }

    private void state(@Nullable StateRef state) {
        try {
            if (state != null) {
                visit(state.read(), "");
            }
        } catch (UnreadableException e) {
            unreadable.add(e.problem());
        }
    }

    private void input(String player, @Nullable Value value) {
        if (value != null) {
            path.addAll(List.of(new PathStep.Key("inputs"), new PathStep.Key(player)));
            visit(value, player);
            path.clear();
        }
    }

    private void visit(Value value, String holder) {
        if (value instanceof StructValue struct) {
            for (int at = 0; at < struct.size(); at++) {
                String key = struct.key(at);
                path.add(new PathStep.Key(key));
                if (struct.isLocal(key)) {
                    markedLocal
                            .computeIfAbsent(key, _ -> new LinkedHashSet<>())
                            .add(new AttributePath(List.copyOf(path)));
                } else {
                    comparedKeys.add(key);
                    visit(struct.value(at), key);
                }
                path.removeLast();
            }
        } else if (value instanceof Value.Seq seq) {
            note(seq, holder);
            for (int at = 0; at < seq.items().size(); at++) {
                path.add(new PathStep.Index(at));
                visit(seq.items().get(at), holder);
                path.removeLast();
            }
        }
    }

    private void note(Value.Seq seq, String holder) {
        boolean hasIds =
                !seq.items().isEmpty() && PathStep.Entity.idOf(seq.items().getFirst(), "id") != null;
        if (seq.alignment().equals(ListAlignment.BY_ID)) {
            if (hasIds) {
                listsById.add(holder);
            }
        } else if (hasIds || !(seq.alignment() instanceof ListAlignment.ByIndex)) {
            lists.putIfAbsent(holder, seq.alignment());
        }
    }

    /** One pattern for a key that is local everywhere; for any other, one for each path where it is local. */
    private Set<String> localPatterns(RecordingHeader header) {
        Set<String> patterns = new LinkedHashSet<>();
        header.local().forEach(pattern -> patterns.add(pattern.toString()));
        markedLocal.forEach((key, places) -> {
            if (comparedKeys.contains(key)) {
                places.forEach(place -> patterns.add(place.toString()));
            } else {
                String step = AttributePath.ROOT.key(key).toString();
                patterns.add((step.startsWith("[") ? "**" : "**.") + step);
            }
        });
        return patterns;
    }

    /** {@code unread} is as in {@link NativeLogWriter#write}. */
    void write(RecordingHeader header, Map<String, String> unread, Writer out) throws IOException {
        Map<String, String> missing = new LinkedHashMap<>(unread);
        unreadable.forEach(problem -> missing.putIfAbsent("A state of " + problem.file(), problem.toString()));
        // Lists are paired by id unless the header says otherwise.
        lists.keySet().removeAll(listsById);
        StructValue.Builder attributes = StructValue.builder();
        header.attributes().forEach(schema -> attributes.put(schema.paths().toString(), schema(schema)));
        new NativeRecordBuilder(NativeRecordType.HEADER)
                .integer(NativeField.VERSION, NativeHeaderReader.VERSION)
                .text(NativeField.MATCH, header.match())
                .text(NativeField.PEER, header.peer())
                .word(NativeField.ROLE, header.role())
                .texts(NativeField.PLAYERS, header.localPlayers())
                .number(NativeField.TICK_RATE, header.tickRate().orElse(Double.NaN))
                .integer(NativeField.RING_SIZE, header.ringSize())
                .integer(NativeField.INPUT_RING_SIZE, header.inputRingSize())
                .integer(NativeField.INPUT_DELAY, header.inputDelay())
                .value(NativeField.FLOAT_BITS, header.singlePrecision() ? new Value.Int(Float.SIZE) : null)
                .flag(NativeField.PARTIAL_INPUTS, header.partialInputs())
                .unlessEmpty(NativeField.NAMES, NativeRecordBuilder.object(header.names(), Value.Text::new))
                .unlessEmpty(NativeField.TEAMS, NativeRecordBuilder.object(header.teams(), Value.Text::new))
                .unlessEmpty(NativeField.META, header.meta())
                .texts(NativeField.LOCAL, localPatterns(header))
                .texts(NativeField.RNG, header.rng())
                .unlessEmpty(NativeField.ATTRIBUTES, attributes.build())
                .unlessEmpty(NativeField.LISTS, NativeRecordBuilder.object(lists, EntityPairingStateRef::toJson))
                .unlessEmpty(NativeField.UNREAD, NativeRecordBuilder.object(missing, Value.Text::new))
                .writeTo(out);
    }

    private static StructValue schema(RecordingHeader.Replicated schema) {
        StructValue.Builder words = StructValue.builder();
        Optional.ofNullable(schema.type()).ifPresent(word -> words.put("type", new Value.Text(word)));
        Optional.ofNullable(schema.direction()).ifPresent(word -> words.put("direction", new Value.Text(word)));
        Optional.ofNullable(schema.broadcast()).ifPresent(word -> words.put("broadcast", new Value.Text(word)));
        Optional.ofNullable(schema.owner()).ifPresent(word -> words.put("owner", new Value.Text(word)));
        return words.build();
    }
}
