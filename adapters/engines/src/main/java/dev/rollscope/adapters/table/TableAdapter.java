package dev.rollscope.adapters.table;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Header;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.Likeness;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Any export with a column "frame" looks like one of these, so they are never claimed outright. */
public final class TableAdapter implements Adapter {
    private static final Format FORMAT = Dumps.format(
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
    public Optional<Likeness> resembles(List<String> location, byte[] head) {
        return Heading.find(head).map(heading -> Columns.likeness(heading, location.getLast()));
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<Table> tables = Table.of(files, reading);
        Map<LogFile, Table> byFile = tables.stream().collect(Collectors.toMap(Table::file, Function.identity()));
        List<PeerRows> peers = Dumps.index(
                        tables.stream().map(Table::file).toList(),
                        reading,
                        file -> TableIndexer.index(requireNonNull(byFile.get(file)), reading))
                .stream()
                .flatMap(List::stream)
                .toList();
        // A hash that differs between the rows of a frame is each entity's own.
        boolean hashIsAttribute = peers.stream().anyMatch(PeerRows::hashVaries);

        Dumps.group(peers, peer -> peer.table().file()).values().forEach(own -> {
            for (int ordinal = 0; ordinal < own.size(); ordinal++) {
                PeerRows peer = own.get(ordinal);
                RecordingWriter writer = reading.begin(peer.table().file().origin(ordinal), FORMAT);
                writer.describe(header(peer, own));
                write(peer, new Decoder(peer, hashIsAttribute), writer, reading);
                markOwnColumns(peer.table().columns().unshared(reading.ignored()), writer);
                FrameRows.openEnds(peer).forEach(writer::add);
                writer.publish();
            }
        });
    }

    /** Recordings of one file are of different matches unless they have one id. */
    private static Header header(PeerRows peer, List<PeerRows> ofFile) {
        Header.Builder header = new Header.Builder();
        boolean severalPeers = ofFile.stream().anyMatch(other -> !other.peer().equals(peer.peer()));
        header.match = !peer.match().isEmpty()
                ? peer.match()
                : severalPeers ? peer.table().file().name() : null;
        header.peer = peer.peer().isEmpty() ? null : peer.peer();
        header.local = peer.table().columns().local();
        return header.build();
    }

    private static void write(PeerRows peer, Decoder decoder, RecordingWriter writer, Reading reading) {
        for (Stretch stretch : peer.stretches()) {
            reading.checkCancelled();
            if (stretch.followsLoss) {
                writer.add(new Event.Gap());
            }
            if (!peer.table().columns().holdsInputs()) {
                writer.add(decoder.pass(stretch));
            } else if (stretch.fault == null) {
                try {
                    decoder.inputs(stretch).forEach(writer::add);
                } catch (UnreadableException e) {
                    reading.report(e.problem());
                    writer.add(new Event.Gap());
                }
            }
        }
        if (peer.endsInLoss()) {
            writer.add(new Event.Gap());
        }
    }

    private static void markOwnColumns(List<String> names, RecordingWriter writer) {
        if (!names.isEmpty()) {
            Value list =
                    new Value.Seq(names.stream().<Value>map(Value.Text::new).toList(), Alignment.BY_INDEX);
            writer.add(new Event.Mark(Event.Mark.OWN_COLUMNS, OptionalLong.empty(), Double.NaN, list));
        }
    }
}
