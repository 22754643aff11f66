package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Reading;
import java.util.OptionalInt;

/** Makes a recording of a peer-to-peer run. */
final class GgpoSessionWriter {
    private GgpoSessionWriter() {}

    static void publish(GgpoSession session, Reading reading) {
        RecordingWriter writer = reading.begin(session.origin(), GgpoAdapter.SESSION);
        writer.describe(header(session));
        writer.identify(new GgpoMatchEvidence(session));
        long comparable = session.hasChecksums() ? Pass.MAX_FRAME : -1;
        Recording rows = session.parsed();
        rows.replay(new Recording.Visitor() {
            @Override
            public void pass(int index) {
                Pass pass = rows.passes().get(index);
                long later = index == rows.passes().size() - 1 ? session.lastConfirmed() : -1;
                long confirmed =
                        Math.min(comparable, Math.max(later, pass.confirmed().orElse(-1)));
                writer.add(pass.confirmedTo(confirmed).withResult(session.hasChecksums() ? pass.hash() : null, null));
            }

            @Override
            public void event(int index) {
                Event event = rows.events().get(index);
                writer.add(
                        event instanceof Event.Packet packet ? session.traffic().withPeerName(packet) : event);
            }

            @Override
            public void arrival(int index) {
                writer.add(rows.arrivals().get(index));
            }
        });
        writer.publish();
    }

    private static RecordingHeader header(GgpoSession session) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.localPlayers = session.localPlayers();
        header.peer = header.localPlayers.isEmpty() ? null : GgpoPacketTracker.peerName(header.localPlayers.getFirst());
        header.ringSize = OptionalInt.of(GgpoAdapter.STATE_RING);
        header.inputRingSize = OptionalInt.of(GgpoAdapter.INPUT_RING);
        header.inputDelay = session.queues().stream()
                .flatMapToInt(queue -> queue.delay().stream())
                .findFirst();
        header.partialInputs = true;
        return header.build();
    }
}
