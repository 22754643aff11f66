package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.Event;
import dev.rollscope.model.Header;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Reading;
import java.util.OptionalInt;

/** Makes a recording of a peer-to-peer run. */
final class Sessions {
    private Sessions() {}

    static void publish(Run run, Reading reading) {
        RecordingWriter writer = reading.begin(run.origin(), GgpoAdapter.SESSION);
        writer.describe(header(run));
        writer.identify(new SessionEvidence(run));
        long comparable = run.hasChecksums() ? Pass.MAX_FRAME : -1;
        Recording rows = run.rows();
        rows.replay(new Recording.Visitor() {
            @Override
            public void pass(int index) {
                Pass pass = rows.passes().get(index);
                long later = index == rows.passes().size() - 1 ? run.finallyConfirmed() : -1;
                long confirmed =
                        Math.min(comparable, Math.max(later, pass.confirmed().orElse(-1)));
                writer.add(pass.confirmedTo(confirmed).withResult(run.hasChecksums() ? pass.hash() : null, null));
            }

            @Override
            public void event(int index) {
                Event event = rows.events().get(index);
                writer.add(event instanceof Event.Packet packet ? run.traffic().named(packet) : event);
            }

            @Override
            public void arrival(int index) {
                writer.add(rows.arrivals().get(index));
            }
        });
        writer.publish();
    }

    private static Header header(Run run) {
        Header.Builder header = new Header.Builder();
        header.localPlayers = run.localPlayers();
        header.peer = header.localPlayers.isEmpty() ? null : Traffic.peerName(header.localPlayers.getFirst());
        header.ringSize = OptionalInt.of(GgpoAdapter.STATE_RING);
        header.inputRingSize = OptionalInt.of(GgpoAdapter.INPUT_RING);
        header.inputDelay = run.queues().stream()
                .flatMapToInt(queue -> queue.delay().stream())
                .findFirst();
        header.partialInputs = true;
        return header.build();
    }
}
