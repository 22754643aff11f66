package dev.rollscope.adapters.snapshots;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.layout.SnapshotLayout;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered files of a game's own bytes. Nothing in them tells the format, so they are read only beside a layout file. */
final class RawSnapshotAdapter implements Adapter {
    private static final int TRIED_FILES = 8;
    private static final Pattern OTHER_KINDS = Pattern.compile(
            "(?i)\\..*|.*\\.(jsonl?|[ct]sv|txt|md|log|xml|ya?ml|html?|png|jpe?g|gif|mp4|meta|dmp|zip|rollscope)(\\.gz)?");
    private static final Pattern OTHER_SNAPSHOTS =
            Pattern.compile("|\\.(bin|dat|raw|bytes|sav|save|snap|snapshot|state|dump)");
    private static final Format FORMAT =
            new Format("Raw snapshots", "game", Set.of(), advice(), null, OptionalInt.empty());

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
        return Stream.of(Feature.values())
                .collect(Collectors.toMap(
                        feature -> feature, _ -> "Snapshot files cannot hold that, and a recorder's log can."));
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        Map<List<String>, NavigableMap<Long, LogFile>> peers = byPeer(files, reading);
        SnapshotLayout layout = reading.layout().orElseThrow();
        boolean fits = peers.values().stream().anyMatch(frames -> fits(frames.values(), layout, reading));
        peers.forEach((path, frames) -> {
            RecordingWriter writer = DumpRecordingFactory.begin(
                    reading, List.copyOf(frames.values()), path, FORMAT, RecordingHeader.EMPTY);
            Iterator<StateRef> state =
                    states(List.copyOf(frames.values()), layout, fits, reading).iterator();
            frames.keySet()
                    .forEach(frame -> writer.add(new Pass(
                            frame,
                            Double.NaN,
                            Double.NaN,
                            OptionalLong.empty(),
                            Inputs.NONE,
                            null,
                            state.next(),
                            null)));
            writer.publish();
        });
    }

    /** Only the commonest kind of file counts, so that a stray "backup2.old" is no peer, unless a folder has a series of another. */
    private static Map<List<String>, NavigableMap<Long, LogFile>> byPeer(List<LogFile> files, Reading reading) {
        String commonest = commonestExtension(files);
        Map<List<String>, String> kinds = new HashMap<>();
        DumpRecordingFactory.group(files, RawSnapshotAdapter::folder).forEach((folder, own) -> {
            boolean otherSeries = own.size() > 1
                    && own.stream().map(RawSnapshotAdapter::extension).noneMatch(commonest::equals)
                    && OTHER_SNAPSHOTS.matcher(commonestExtension(own)).matches();
            kinds.put(folder, otherSeries ? commonestExtension(own) : commonest);
        });
        Map<List<String>, NavigableMap<Long, LogFile>> peers = new LinkedHashMap<>();
        for (LogFile file : files) {
            FrameFileName name = FrameFileName.of(file.origin(0).location());
            if (!extension(file).equals(kinds.get(folder(file)))) {
                reading.report(file.problem(
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.NOTE,
                        "passed over, since the snapshots are named otherwise"));
            } else if (peers.computeIfAbsent(name.rest(), _ -> new TreeMap<>())
                            .putIfAbsent(name.frame().orElseThrow(), file)
                    != null) {
                reading.report(file.problem(
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.UNREADABLE,
                        "another file of this peer is numbered " + name.frame().orElseThrow() + " too"));
            }
        }
        return peers;
    }

    private static List<String> folder(LogFile file) {
        List<String> location = file.origin(0).location();
        return location.subList(0, location.size() - 1);
    }

    private static String commonestExtension(List<LogFile> files) {
        return files.stream()
                .collect(Collectors.groupingBy(RawSnapshotAdapter::extension, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
    }

    private static String extension(LogFile file) {
        String name = file.origin(0).location().getLast();
        return name.substring(FrameFileName.stem(name).length())
                .toLowerCase(Locale.ROOT)
                .replace(".gz", "");
    }

    /** False if it runs past the end of the first few snapshots, which makes it wrong and not them cut. */
    private static boolean fits(Collection<LogFile> files, SnapshotLayout layout, Reading reading) {
        return files.stream().limit(TRIED_FILES).anyMatch(file -> {
            try {
                byte[] bytes = RawSnapshotFile.bytesOf(file);
                SnapshotLayout.Decoded decoded = layout.decode(bytes);
                decoded.misfit()
                        .ifPresent(why ->
                                reading.report(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.NOTE, why)));
                return !decoded.truncated();
            } catch (UnreadableException _) {
                // It is reported when it is indexed.
                return false;
            }
        });
    }

    private static List<StateRef> states(
            List<LogFile> files, SnapshotLayout layout, boolean layoutFits, Reading reading) {
        // A game may start from a state of all zeros, but one that turns up later is what a power cut leaves.
        int begun = (int) files.stream().takeWhile(RawSnapshotFile::isBlank).count();
        return IntStream.range(0, files.size())
                .parallel()
                .mapToObj(at -> {
                    LogFile file = files.get(at);
                    reading.advance(file.size());
                    try {
                        RawSnapshotFile state =
                                new RawSnapshotFile(file, layout, layoutFits, at < begun && begun < files.size());
                        // Two files that are cut alike would agree by their digests, so the likely ones are read now.
                        if (at == 0
                                || at == files.size() - 1
                                || file.size() < files.get(at - 1).size()) {
                            state.read();
                        }
                        return (StateRef) state;
                    } catch (UnreadableException e) {
                        return LostState.report(reading, e.problem());
                    }
                })
                .toList();
    }
}
