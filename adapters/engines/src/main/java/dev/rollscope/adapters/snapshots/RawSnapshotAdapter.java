package dev.rollscope.adapters.snapshots;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;
import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.NOTE;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads numbered files of a game's raw bytes. They have no signature, so they are read only with a layout file. */
final class RawSnapshotAdapter implements Adapter {
    private static final int TRIED_FILES = 8;
    private static final Pattern OTHER_KINDS = Pattern.compile(
            "(?i)\\..*|.*\\.(jsonl?|[ct]sv|txt|md|log|xml|ya?ml|html?|png|jpe?g|gif|mp4|meta|dmp|zip|rollscope)(\\.gz)?");
    private static final Pattern OTHER_SNAPSHOTS =
            Pattern.compile("|\\.(bin|dat|raw|bytes|sav|save|snap|snapshot|state|dump)");
    private static final Format FORMAT = DumpRecordingFactory.format("Raw snapshots", "game", Set.of(), advice());

    @Override
    public String name() {
        return "raw snapshots";
    }

    @Override
    public boolean claims(byte[] head) {
        return false;
    }

    @Override
    public boolean claimsByName(String fileName) {
        return !OTHER_KINDS.matcher(fileName).matches()
                && FrameFileName.of(List.of(fileName)).frame().isPresent();
    }

    private static Map<Feature, String> advice() {
        String advice = "Snapshot files cannot hold that, but a recorder's log can.";
        return Stream.of(Feature.values()).collect(Collectors.toMap(feature -> feature, _ -> advice));
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        if (files.isEmpty()) {
            return;
        }
        Map<List<String>, NavigableMap<Long, LogFile>> peers = byPeer(files, reading);
        SnapshotLayout layout = reading.layout().orElseThrow();
        boolean fits = peers.values().stream().anyMatch(frames -> fits(frames.values(), layout, reading));
        peers.forEach((path, frames) -> {
            List<LogFile> own = List.copyOf(frames.values());
            RecordingWriter writer = DumpRecordingFactory.begin(reading, own, path, FORMAT, RecordingHeader.EMPTY);
            Iterator<StateRef> states = states(own, layout, fits, reading).iterator();
            frames.keySet().forEach(frame -> writer.add(Pass.bare(frame).withResult(null, states.next())));
            writer.publish();
        });
    }

    /**
     * Only files with the commonest extension count, so that a stray "backup2.old" does not become a peer. A folder
     * that has only a series with another usual extension is the exception.
     */
    private static Map<List<String>, NavigableMap<Long, LogFile>> byPeer(List<LogFile> files, Reading reading) {
        String commonest = commonestExtension(files);
        Map<List<String>, String> kinds = new HashMap<>();
        group(files, RawSnapshotAdapter::folder).forEach((folder, own) -> {
            boolean otherSeries = own.size() > 1
                    && own.stream().map(RawSnapshotAdapter::extension).noneMatch(commonest::equals)
                    && OTHER_SNAPSHOTS.matcher(commonestExtension(own)).matches();
            kinds.put(folder, otherSeries ? commonestExtension(own) : commonest);
        });
        Map<List<String>, NavigableMap<Long, LogFile>> peers = new LinkedHashMap<>();
        for (LogFile file : files) {
            FrameFileName name = FrameFileName.of(file.origin(0).location());
            if (!extension(file).equals(kinds.get(folder(file)))) {
                report(reading, file, NOTE, "skipped, since the snapshots have another extension");
                continue;
            }
            long frame = name.frame().orElseThrow();
            if (peers.computeIfAbsent(name.rest(), _ -> new TreeMap<>()).putIfAbsent(frame, file) != null) {
                report(reading, file, UNREADABLE, "another file of this peer is numbered " + frame + " too");
            }
        }
        return peers;
    }

    private static List<String> folder(LogFile file) {
        List<String> location = file.origin(0).location();
        return location.subList(0, location.size() - 1);
    }

    private static String commonestExtension(List<LogFile> files) {
        Map<String, Integer> counts = new TreeMap<>();
        files.forEach(file -> counts.merge(extension(file), 1, Integer::sum));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static String extension(LogFile file) {
        String name = file.origin(0).location().getLast();
        return name.substring(FrameFileName.stem(name).length())
                .toLowerCase(Locale.ROOT)
                .replace(".gz", "");
    }

    /** If the layout runs past the end of all the first few snapshots, then it is wrong, and they are not cut short. */
    private static boolean fits(Collection<LogFile> files, SnapshotLayout layout, Reading reading) {
        return files.stream().limit(TRIED_FILES).anyMatch(file -> {
            try {
                SnapshotLayout.Decoded decoded = layout.decode(Snapshot.bytesOf(file));
                decoded.misfit().ifPresent(why -> report(reading, file, NOTE, why));
                return !decoded.truncated();
            } catch (UnreadableException _) {
                // It is reported when it is indexed.
                return false;
            }
        });
    }

    private static List<StateRef> states(
            List<LogFile> files, SnapshotLayout layout, boolean layoutFits, Reading reading) {
        // A game may start from a state of all zeros, but a later one comes from a power cut.
        int blankAtStart = (int) files.stream().takeWhile(Snapshot::isBlank).count();
        return IntStream.range(0, files.size())
                .parallel()
                .mapToObj(at -> {
                    LogFile file = files.get(at);
                    reading.advance(file.size());
                    try {
                        boolean mayBeBlank = at < blankAtStart && blankAtStart < files.size();
                        StateRef state = Snapshot.index(file, layout, layoutFits, mayBeBlank);
                        // Two files that are cut alike have equal digests, so the likeliest are decoded now to check.
                        if (at == 0
                                || at == files.size() - 1
                                || file.size() < files.get(at - 1).size()) {
                            state.read();
                        }
                        return state;
                    } catch (UnreadableException e) {
                        return UnreadableLoggedState.report(reading, e.problem());
                    }
                })
                .toList();
    }

    /**
     * One frame's snapshot on disk.
     *
     * @param layoutFits whether the layout fits other snapshots, in which case one that ends too soon was cut short
     */
    private record Snapshot(LogFile file, SnapshotLayout layout, boolean layoutFits, long digest) implements StateRef {
        private static final int MAX_BYTES = 64 << 20;

        static Snapshot index(LogFile file, SnapshotLayout layout, boolean layoutFits, boolean mayBeBlank)
                throws UnreadableException {
            byte[] bytes = bytesOf(file);
            if (bytes.length == 0 || (!mayBeBlank && isBlank(bytes))) {
                throw range(file).damaged("it is empty or all zeros, as after a crash or a power cut");
            }
            return new Snapshot(file, layout, layoutFits, digestOf(bytes));
        }

        static boolean isBlank(LogFile file) {
            try {
                return isBlank(bytesOf(file));
            } catch (UnreadableException _) {
                return false;
            }
        }

        private static boolean isBlank(byte[] bytes) {
            return IntStream.range(0, bytes.length).allMatch(at -> bytes[at] == 0);
        }

        static byte[] bytesOf(LogFile file) throws UnreadableException {
            if (file.size() > MAX_BYTES) {
                throw range(file).damaged("it is larger than the limit of 64 MiB for a snapshot");
            }
            if (!file.origin(0).trusted()) {
                throw range(file).damaged("it did not unpack whole");
            }
            return range(file).read(_ -> true);
        }

        private static long digestOf(byte[] bytes) {
            return Hashing.komihash5_0().hashBytesToLong(bytes) | 1;
        }

        private static LogByteRange range(LogFile file) {
            return new LogByteRange(file, Problem.Place.WHOLE_FILE, 0, (int) file.size());
        }

        @Override
        public Value read() throws UnreadableException {
            SnapshotLayout.Decoded decoded = layout.decode(range(file).read(bytes -> digestOf(bytes) == digest));
            if (decoded.tooLarge()) {
                throw range(file).damaged(decoded.misfit().orElseThrow());
            }
            if (decoded.truncated() && layoutFits) {
                throw range(file)
                        .damaged("it seems cut short, since " + decoded.misfit().orElseThrow());
            }
            return decoded.state();
        }

        /** Scaled to the size of the same state as text, from which the cache estimates memory. */
        @Override
        public int byteLength() {
            return 4 * (int) file.size();
        }
    }
}
