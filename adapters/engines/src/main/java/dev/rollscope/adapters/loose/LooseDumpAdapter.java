package dev.rollscope.adapters.loose;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Any settings file looks like one of these, so they are never claimed outright. */
public final class LooseDumpAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "State dump",
            "game",
            Set.of(),
            Map.of(
                    Feature.HASHES, "Write a top-level `hash` or `checksum` in each dump.",
                    Feature.INPUTS, "Put a table with the columns frame, player and input beside the dumps."));

    /** A dump, and where it belongs. */
    private record Placed(LooseDumpFile dump, List<String> path, long frame) {
        Optional<String> match() {
            return dump.envelope().match();
        }
    }

    /** What the dumps of one recording have in common. */
    private record Series(Optional<String> match, List<String> path) {}

    @Override
    public String name() {
        return "JSON or key: value dumps";
    }

    @Override
    public boolean claims(byte[] head) {
        return false;
    }

    @Override
    public Optional<FormatResemblance> resembles(List<String> location, byte[] head) {
        boolean numbered = FrameFileName.of(location).frame().isPresent();
        return JsonDumpState.recognises(head)
                ? JsonDumpState.likeness(head, numbered)
                : TextDumpIndexer.likeness(head, numbered);
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<LooseDumpFile> dumps = DumpRecordingFactory.index(
                files,
                reading,
                file -> JsonDumpState.recognises(file.head())
                        ? JsonDumpState.index(file, reading)
                        : TextDumpIndexer.index(file, reading));
        List<Placed> placed = place(dumps, FrameFileName::rest);
        if (DumpRecordingFactory.group(placed, each -> List.of(each.match(), each.path, each.frame))
                        .size()
                < placed.size()) {
            // Dumps of one frame whose names differ only in a number are of different peers.
            placed = place(dumps, FrameFileName::whole);
        }
        Map<Series, NavigableMap<Long, LooseDumpFile>> peers = new LinkedHashMap<>();
        for (Placed each : placed) {
            LooseDumpFile other = peers.computeIfAbsent(new Series(each.match(), each.path), _ -> new TreeMap<>())
                    .putIfAbsent(each.frame, each.dump);
            if (other != null) {
                String message =
                        "it is of the same peer and frame as " + other.file().name();
                DumpRecordingFactory.report(reading, each.dump.file(), Problem.Severity.UNREADABLE, message);
            }
        }
        explainLoneSeries(peers.values(), reading);
        Map<Long, LooseDumpFile> evenlyIndented = new HashMap<>();
        placed.stream()
                .filter(each -> each.dump.text() != null && !each.dump.mixesIndents())
                .forEach(each -> evenlyIndented.putIfAbsent(each.frame, each.dump));
        peers.forEach((peer, series) -> write(peer, series, evenlyIndented, reading));
    }

    /** A frame in the dump outranks one in its name. With neither it is 0. */
    private static List<Placed> place(List<LooseDumpFile> dumps, Function<FrameFileName, List<String>> path) {
        return dumps.stream()
                .map(dump -> {
                    FrameFileName name = FrameFileName.of(dump.file().origin(0).location());
                    return new Placed(
                            dump,
                            path.apply(name),
                            dump.envelope().frame().orElse(name.frame().orElse(0)));
                })
                .toList();
    }

    private static void explainLoneSeries(Collection<NavigableMap<Long, LooseDumpFile>> peers, Reading reading) {
        for (NavigableMap<Long, LooseDumpFile> series : peers) {
            LooseDumpFile first = requireNonNull(series.firstEntry()).getValue();
            if (peers.size() == 1
                    && series.size() > 1
                    && first.envelope().frame().isEmpty()) {
                DumpRecordingFactory.report(
                        reading,
                        first.file(),
                        Problem.Severity.NOTE,
                        "the numbers in the files' names are taken for frames of one peer; if they stand for peers,"
                                + " name the files peer1, peer2 and so on, or give each a folder");
            }
        }
    }

    private static void write(
            Series whose,
            NavigableMap<Long, LooseDumpFile> series,
            Map<Long, LooseDumpFile> evenlyIndented,
            Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = whose.match.orElse(null);
        header.local = series.values().stream()
                .flatMap(dump -> dump.envelope().localPaths().stream())
                .distinct()
                .toList();
        RecordingWriter writer = DumpRecordingFactory.begin(
                reading,
                series.values().stream().map(LooseDumpFile::file).toList(),
                whose.path,
                FORMAT,
                header.build());
        Map<Long, PrintedFrameText> texts = new LinkedHashMap<>();
        series.forEach((frame, dump) -> {
            LooseDumpFile even = evenlyIndented.get(frame);
            if (dump.mixesIndents() && even != null) {
                Problem unclear = dump.file()
                        .problem(
                                Problem.Place.WHOLE_FILE,
                                Problem.Severity.DAMAGE,
                                "unlike " + even.file().name()
                                        + ", it indents by both tabs and spaces, so its nesting is unclear");
                writer.add(DumpRecordingFactory.pass(frame, null, LostState.report(reading, unclear)));
            } else {
                writer.add(DumpRecordingFactory.pass(frame, dump.envelope().hash(), dump.state()));
                Optional.ofNullable(dump.text()).ifPresent(text -> texts.put(frame, text));
            }
        });
        if (!texts.isEmpty()) {
            writer.add(new UncertainLogEnd.UnclosedText(
                    List.copyOf(texts.keySet()), texts::get, UncertainLogEnd.Extent.FRAME));
        }
        writer.publish();
    }
}
