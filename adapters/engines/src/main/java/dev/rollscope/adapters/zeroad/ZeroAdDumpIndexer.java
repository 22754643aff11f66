package dev.rollscope.adapters.zeroad;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;

import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.zeroad.ZeroAdStateDump.TestFile;
import dev.rollscope.model.Hash;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Indexes a state dump: its header, its timer, and what shows whether it is cut short. */
final class ZeroAdDumpIndexer {
    static final int PROBED_LINES = 4;

    private static final Pattern START =
            Pattern.compile("oos turn: [0-9]+(\\n.*)*|State hash: \\p{XDigit}{32}(\\nrng: \".*(\\n.*)*|\\n.*)?"
                    + "|rng: \"[0-9]+\"\\nentities:\\n- id: 1\\n  [A-Z]\\w*:");
    private static final Pattern HASH = Pattern.compile("(?:State hash: )?(\\p{XDigit}{32})");
    private static final Pattern TURN = Pattern.compile("(?:net client|sim) turn: ([0-9]{1,15})");
    private static final Pattern CLOCK = Pattern.compile("  \"(time|turnLength)\": ([0-9]{1,15}),?");
    private static final Pattern LISTED = Pattern.compile("    (?:value|id): ([0-9]{1,15})");
    private static final Pattern ENTITY = Pattern.compile(ZeroAdStateParser.ENTITY + "([0-9]{1,15})");
    private static final Pattern COMPONENT = Pattern.compile("  (\\w+):");
    private static final long FIRST_LOCAL_ID = 1L << 29;

    private final LogFile file;
    private final LogLineRange.Builder body;
    private final Map<String, Long> clock = new HashMap<>();
    private LogLineRange.Builder tail;
    private OptionalLong turn = OptionalLong.empty();
    private @Nullable Hash hash;
    private boolean onMismatch;
    private boolean headerIsDamaged;
    private boolean inBody;
    private boolean pastBody;
    private String component = "";
    private long lastId;
    private long highestListed;

    private ZeroAdDumpIndexer(LogFile file) {
        this.file = file;
        body = new LogLineRange.Builder(file);
        tail = new LogLineRange.Builder(file);
    }

    static boolean recognises(List<String> lines) {
        return START.matcher(String.join("\n", lines)).matches();
    }

    static @Nullable ZeroAdStateDump index(LogFile file, Reading reading) throws IOException {
        ZeroAdDumpIndexer indexer = new ZeroAdDumpIndexer(file);
        DumpLineReader.read(file, reading, indexer::line);
        ZeroAdStateDump dump = indexer.finish();
        if (indexer.headerIsDamaged || dump.hasUnknownTurn()) {
            report(reading, file, UNREADABLE, "its first lines are damaged or cut, so its turn is not known");
            return null;
        }
        return dump;
    }

    private void line(LogLine line) {
        inBody |= DumpLineReader.startsWith(line, "rng:");
        if (!inBody) {
            header(DumpLineReader.text(line), line.terminated());
            return;
        }
        if (DumpLineReader.startsWith(line, "-")) {
            entity(DumpLineReader.text(line), line.terminated());
        } else if (lastId == 1 && line.terminated()) {
            system(DumpLineReader.text(line));
        }
        if (!pastBody) {
            body.add(line);
            tail.add(line);
        }
    }

    /** A header calls the state after turn n of commands.txt "turn n + 1". */
    private void header(String text, boolean terminated) {
        headerIsDamaged |= text.contains("\0") || DumpLineReader.isGarbled(text);
        onMismatch |= text.startsWith("oos turn:");
        Matcher match = HASH.matcher(text);
        if (match.matches()) {
            hash = Hash.ofText(match.group(1));
        } else if (terminated && turn.isEmpty() && match.usePattern(TURN).matches()) {
            // The network's turn is printed first, and is preferred: the simulation's restarts at 0 after a rejoin.
            turn = OptionalLong.of(Long.parseLong(match.group(1)) - 1);
        }
    }

    /** Local entities come last and are left out of the body. So is an entity whose id is cut short. */
    private void entity(String text, boolean terminated) {
        Matcher entity = ENTITY.matcher(text);
        long id = entity.matches() ? Long.parseLong(entity.group(1)) : lastId;
        pastBody |= !terminated || id >= FIRST_LOCAL_ID;
        if (!pastBody) {
            lastId = id;
            tail = new LogLineRange.Builder(file);
        }
    }

    /** Reads a line of entity 1, which holds the timer and the list of all entities. */
    private void system(String text) {
        Matcher match = COMPONENT.matcher(text);
        if (text.endsWith(":") && match.matches()) {
            component = match.group(1);
        } else if (component.equals("Timer") && match.usePattern(CLOCK).matches()) {
            clock.put(match.group(1), Long.parseLong(match.group(2)));
        } else if (component.equals("TemplateManager")
                && match.usePattern(LISTED).matches()) {
            long id = Long.parseLong(match.group(1));
            highestListed = id < FIRST_LOCAL_ID ? Math.max(highestListed, id) : highestListed;
        }
    }

    private ZeroAdStateDump finish() throws IOException {
        List<String> location = file.origin(0).location();
        boolean hashOnly = TestFile.of(location).filter(TestFile::isHash).isPresent();
        long length = clock.getOrDefault("turnLength", 0L);
        Long time = clock.get("time");
        LogLineRange last = tail.build();
        return new ZeroAdStateDump(
                file,
                0,
                hash != null && !hashOnly ? FrameFileName.of(location).frame() : turn,
                time != null && length > 0 ? OptionalLong.of(time / length - 1) : OptionalLong.empty(),
                hash,
                onMismatch,
                hashOnly
                        ? null
                        : new ZeroAdStateDump.Body(
                                body.build(), lastId, highestListed, last, pastBody || last.endsBeforeBlankLine()));
    }
}
