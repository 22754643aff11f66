package dev.rollscope.adapters.table;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Reads CSV and TSV tables with a frame column. Any spreadsheet may look like one, so it never claims a file. */
public final class CsvTableAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "Table",
            "game",
            Set.of(),
            Map.of(
                    Feature.HASHES, "Add a column `hash`.",
                    Feature.STATES, "Add a column for each attribute, and a column `id` for a row per entity.",
                    Feature.INPUTS, "Put a table with the columns frame, player and input beside the others."));

    @Override
    public String name() {
        return "tables with a frame column";
    }

    @Override
    public boolean claims(byte[] head) {
        return false;
    }

    @Override
    public Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
        return CsvHeader.find(head).map(header -> CsvColumnRoles.resemblance(header, location.getLast()));
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        Map<LogFile, CsvTable> tables = new LinkedHashMap<>();
        CsvTable.openAll(files, reading).forEach(table -> tables.put(table.file(), table));
        List<List<CsvPeerRows>> byFile = DumpRecordingFactory.index(
                List.copyOf(tables.keySet()),
                reading,
                file -> CsvTableIndexer.index(requireNonNull(tables.get(file)), reading));
        // If the rows of one frame have different hashes, the hash is an attribute of each entity.
        boolean hashIsAttribute = byFile.stream().flatMap(List::stream).anyMatch(CsvPeerRows::hashVaries);
        for (List<CsvPeerRows> own : byFile) {
            for (int ordinal = 0; ordinal < own.size(); ordinal++) {
                CsvPeerRows peer = own.get(ordinal);
                RecordingWriter writer = reading.begin(peer.table().file().origin(ordinal), FORMAT);
                writer.describe(header(peer, own));
                write(peer, new CsvRowDecoder(peer, hashIsAttribute), writer, reading);
                markOwnColumns(peer.table().columns().unshared(reading.ignored()), writer);
                CsvPassLines.openEnds(peer).forEach(writer::add);
                writer.publish();
            }
        }
    }

    /** Several peers in one table need a common match id, or they would be taken for separate matches. */
    private static RecordingHeader header(CsvPeerRows peer, List<CsvPeerRows> ofFile) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        boolean severalPeers = ofFile.stream().anyMatch(other -> !other.peer().equals(peer.peer()));
        header.match = !peer.match().isEmpty()
                ? peer.match()
                : severalPeers ? peer.table().file().name() : null;
        header.peer = peer.peer().isEmpty() ? null : peer.peer();
        header.local = peer.table().columns().localPaths();
        return header.build();
    }

    private static void write(CsvPeerRows peer, CsvRowDecoder decoder, RecordingWriter writer, Reading reading) {
        for (CsvRowSpan span : peer.spans()) {
            reading.checkCancelled();
            if (span.followsGap) {
                writer.add(new Event.Gap());
            }
            if (!peer.table().columns().holdsInputs()) {
                writer.add(decoder.pass(span));
            } else if (span.lostState == null) {
                try {
                    decoder.inputs(span).forEach(writer::add);
                } catch (UnreadableException e) {
                    reading.report(e.problem());
                    writer.add(new Event.Gap());
                }
            }
        }
        if (peer.endsInGap()) {
            writer.add(new Event.Gap());
        }
    }

    private static void markOwnColumns(List<String> names, RecordingWriter writer) {
        if (!names.isEmpty()) {
            Value list =
                    new Value.Seq(names.stream().<Value>map(Value.Text::new).toList(), ListAlignment.BY_INDEX);
            writer.add(new Event.Mark(Event.Mark.OWN_COLUMNS, OptionalLong.empty(), Double.NaN, list));
        }
    }
}
