package dev.rollscope.adapters.loose;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;
import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;
import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads a game's own state dumps. Any settings file may look like one, so it never claims a file. */
public final class LooseStateDumpAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "State dump",
            "game",
            Set.of(),
            Map.of(
                    Feature.HASHES, "Write a top-level `hash` or `checksum` in each dump.",
                    Feature.INPUTS, "Put a table with the columns frame, player and input beside the dumps."));
    private static final String NUMBERS_ARE_FRAMES = "the numbers in the files' names are taken for frames of one peer;"
            + " if they stand for peers, name the files peer1, peer2 and so on, or give each a folder";

    /** Identifies one peer's recording. */
    private record Series(Optional<String> match, List<String> path) {}

    /** Identifies one frame of it. */
    private record Slot(Series series, long frame) {}

    @Override
    public String name() {
        return "JSON or key: value dumps";
    }

    @Override
    public boolean claims(byte[] head) {
        return false;
    }

    @Override
    public Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
        boolean numbered = FrameFileName.of(location).frame().isPresent();
        return JsonDumpState.recognises(head)
                ? JsonDumpState.resemblance(head, numbered)
                : TextDumpIndexer.resemblance(head, numbered);
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<LooseStateDumpFile> dumps = DumpRecordingFactory.index(
                files,
                reading,
                file -> JsonDumpState.recognises(file.head())
                        ? JsonDumpState.index(file, reading)
                        : TextDumpIndexer.index(file, reading));
        Map<Slot, List<LooseStateDumpFile>> slots = group(dumps, dump -> slotOf(dump, FrameFileName::rest));
        if (slots.size() < dumps.size()) {
            // Two dumps have one frame, so the numbers in their names must stand for peers.
            slots = group(dumps, dump -> slotOf(dump, FrameFileName::whole));
        }
        Map<Series, NavigableMap<Long, LooseStateDumpFile>> peers = new LinkedHashMap<>();
        Map<Long, LogFile> evenlyIndented = new HashMap<>();
        slots.forEach((slot, same) -> {
            LooseStateDumpFile first = same.getFirst();
            peers.computeIfAbsent(slot.series, _ -> new TreeMap<>()).put(slot.frame, first);
            String message =
                    "it is of the same peer and frame as " + first.file().name();
            same.stream().skip(1).forEach(other -> report(reading, other.file(), UNREADABLE, message));
            same.stream()
                    .filter(dump -> dump.state() instanceof TextDumpState && !dump.mixesIndents())
                    .forEach(dump -> evenlyIndented.putIfAbsent(slot.frame, dump.file()));
        });
        peers.forEach((series, byFrame) -> {
            LooseStateDumpFile first = requireNonNull(byFrame.firstEntry()).getValue();
            if (peers.size() == 1
                    && byFrame.size() > 1
                    && first.metadata().frame().isEmpty()) {
                report(reading, first.file(), Problem.Severity.NOTE, NUMBERS_ARE_FRAMES);
            }
            write(series, byFrame, evenlyIndented, reading);
        });
    }

    /** The frame is the one in the dump, else the one in its name, else 0. */
    private static Slot slotOf(LooseStateDumpFile dump, Function<FrameFileName, List<String>> path) {
        FrameFileName name = FrameFileName.of(dump.file().origin(0).location());
        long frame = dump.metadata().frame().orElse(name.frame().orElse(0));
        return new Slot(new Series(dump.metadata().match(), path.apply(name)), frame);
    }

    private static void write(
            Series series, Map<Long, LooseStateDumpFile> dumps, Map<Long, LogFile> evenlyIndented, Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = series.match.orElse(null);
        header.local = dumps.values().stream()
                .flatMap(dump -> dump.metadata().localPaths().stream())
                .distinct()
                .toList();
        List<LogFile> files =
                dumps.values().stream().map(LooseStateDumpFile::file).toList();
        RecordingWriter writer = DumpRecordingFactory.begin(reading, files, series.path, FORMAT, header.build());
        Map<Long, LoggedFrameLines> texts = new LinkedHashMap<>();
        dumps.forEach((frame, dump) -> {
            LogFile even = evenlyIndented.get(frame);
            if (dump.mixesIndents() && even != null) {
                String cause =
                        "unlike " + even.name() + ", it indents by both tabs and spaces, so its nesting is unclear";
                Problem unclear = dump.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, cause);
                writer.add(DumpRecordingFactory.pass(frame, null, UnreadableLoggedState.report(reading, unclear)));
            } else {
                writer.add(DumpRecordingFactory.pass(frame, dump.metadata().hash(), dump.state()));
                // JSON shows by itself whether it is cut short; text does not.
                if (dump.state() instanceof TextDumpState text) {
                    texts.put(frame, text);
                }
            }
        });
        if (!texts.isEmpty()) {
            writer.add(new UncertainLogEnd.UnclosedText(
                    List.copyOf(texts.keySet()), texts::get, UncertainLogEnd.Extent.FRAME));
        }
        writer.publish();
    }
}
