package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Finds each tick's block in one dump, and reads its hash and inputs. */
final class LockstepEngineDumpIndexer {
    private static final String PLAYER = "\t\tlocalId:";
    private static final String INPUT = "\t\tinput:";
    private static final String IN_INPUT = "\t\t\t";
    private static final int REMEMBERED_SERVICES = 100;

    private final LogFile file;
    private final Reading reading;
    private final LockstepEngineValueParser values;
    private final List<Pass> ticks = new ArrayList<>();
    private final Set<String> services = new HashSet<>();
    private @Nullable Block previous;
    private @Nullable Block block;

    private static final class Block {
        final long tick;
        final LogLineRange.Builder lines;
        final List<String> hashes = new ArrayList<>(1);
        final Map<String, List<DumpField>> inputs = new LinkedHashMap<>();

        @Nullable
        String player;

        @Nullable
        List<DumpField> input;

        int services;
        int servicesBeforeHash;
        int fieldsOfLastService;

        Block(long tick, LogFile file) {
            this.tick = tick;
            lines = new LogLineRange.Builder(file);
        }
    }

    private LockstepEngineDumpIndexer(LogFile file, Reading reading, LockstepEngineValueParser values) {
        this.file = file;
        this.reading = reading;
        this.values = values;
    }

    static List<Pass> index(LogFile file, Reading reading, LockstepEngineValueParser values) throws IOException {
        LockstepEngineDumpIndexer indexer = new LockstepEngineDumpIndexer(file, reading, values);
        DumpLineReader.read(file, reading, indexer::line);
        indexer.end();
        return indexer.ticks;
    }

    private void line(LogLine line) {
        if (DumpLineReader.startsWith(line, "Tick")) {
            Matcher tick = LockstepEngineStateParser.TICK.matcher(DumpLineReader.text(line));
            if (tick.matches()) {
                close();
                block = new Block(Long.parseLong(tick.group(1)), file);
            }
        }
        if (block != null) {
            block.lines.add(line);
            if (DumpLineReader.startsWith(line, "\t")) {
                field(block, line);
            } else {
                other(block, DumpLineReader.text(line));
            }
        }
    }

    private void field(Block block, LogLine line) {
        block.fieldsOfLastService += line.terminated() ? 1 : 0;
        if (block.input != null && DumpLineReader.startsWith(line, IN_INPUT)) {
            String[] parts = DumpLineReader.text(line).strip().split(":", 2);
            block.input.add(new DumpField(parts[0].intern(), values.parse(parts[parts.length - 1])));
        } else if (DumpLineReader.startsWith(line, INPUT)) {
            block.input = new ArrayList<>();
            block.inputs.put(Objects.toString(block.player, Integer.toString(block.inputs.size())), block.input);
            block.player = null;
        } else {
            block.input = null;
            block.player = DumpLineReader.startsWith(line, PLAYER)
                    ? DumpLineReader.text(line).substring(PLAYER.length())
                    : block.player;
        }
    }

    private void other(Block block, String text) {
        block.input = null;
        if (text.startsWith(LockstepEngineStateParser.HASH)) {
            block.hashes.add(
                    text.substring(LockstepEngineStateParser.HASH.length()).strip());
            block.servicesBeforeHash = block.services;
        } else if (text.endsWith("-") && isService(text)) {
            block.services++;
            block.fieldsOfLastService = 0;
        }
    }

    /** The same few service headings recur in every tick, so they are remembered to spare the regex. */
    private boolean isService(String text) {
        boolean service = services.contains(text)
                || LockstepEngineStateParser.SERVICE.matcher(text).matches();
        if (service && services.size() < REMEMBERED_SERVICES) {
            services.add(text);
        }
        return service;
    }

    private void end() throws IOException {
        if (block == null || isComplete(block)) {
            close();
        } else {
            reading.report(file.problem(
                    new Problem.Line(block.lines.build().firstLine()),
                    Problem.Severity.CUT,
                    "the dump stops within tick " + block.tick + ", which is left out"));
        }
    }

    /**
     * Every tick lists the same services, so a block that has fewer than the one before is cut short. An only block is
     * complete if a service or a blank line follows its hash.
     */
    private boolean isComplete(Block last) throws IOException {
        if (previous != null) {
            return last.services >= previous.services && last.fieldsOfLastService >= previous.fieldsOfLastService;
        }
        return !last.hashes.isEmpty()
                && (last.services > last.servicesBeforeHash
                        || last.lines.build().endsBeforeBlankLine());
    }

    private void close() {
        if (block == null) {
            return;
        }
        LogLineRange lines = block.lines.build();
        Value hash = block.hashes.isEmpty() ? null : PrintedValueParser.parse(block.hashes.getFirst());
        if (block.hashes.size() > 1 || hash instanceof Value.Text) {
            Problem damage = file.problem(
                    new Problem.Line(lines.firstLine()),
                    Problem.Severity.DAMAGE,
                    "tick " + block.tick + " is damaged: it does not have exactly one hash");
            ticks.add(DumpRecordingFactory.pass(block.tick, null, UnreadableLoggedState.report(reading, damage)));
            return;
        }
        ticks.add(DumpRecordingFactory.pass(
                block.tick,
                inputs(block),
                hash instanceof Value.Int(long number) ? new Hash.Int(number) : null,
                state(lines, values),
                () -> lines.parse(DumpLineParser.keeping(LockstepEngineStateParser::isTrace)
                        .then(LockstepEngineDumpIndexer::trace))));
        previous = block;
    }

    /** Static, so that the state does not keep the indexer in memory. */
    private static StateRef state(LogLineRange lines, LockstepEngineValueParser values) {
        return lines.state(() -> new LockstepEngineStateParser(values));
    }

    private Inputs inputs(Block block) {
        List<Inputs.Used> used = new ArrayList<>();
        block.inputs.forEach((player, fields) -> used.add(new Inputs.Used(player, DumpField.struct(fields), false)));
        Inputs inputs = new Inputs(used, false);
        return !ticks.isEmpty() && ticks.getLast().inputs().equals(inputs)
                ? ticks.getLast().inputs()
                : inputs;
    }

    private static PassDetails trace(List<String> lines) {
        List<StructValue> events = lines.stream()
                .map(line -> StructValue.builder()
                        .put("name", new Value.Text("trace"))
                        .put("text", new Value.Text(line))
                        .build())
                .toList();
        return new PassDetails(List.of(), events, Map.of(), OptionalLong.empty());
    }
}
