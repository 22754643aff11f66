package dev.rollscope.adapters.ggpo;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes one peer's log of a two-player session in which each remote input comes two frames late. */
final class GgpoLogFixture {
    private final StringBuilder text = new StringBuilder();
    private final int own;
    private final int other;
    private final int seed;
    private int wrongFrom = Integer.MAX_VALUE;
    private int frame;
    private int received = -1;
    private int prediction = -1;
    private boolean alone;
    private final Map<Integer, Integer> sums = new HashMap<>(Map.of(0, 1));

    GgpoLogFixture(int own, int seed) {
        this.own = own;
        this.other = 1 - own;
        this.seed = seed;
        log("udp | binding udp socket to port %d.", 7_000 + own);
        log("udpproto%d | send sync-request (%d).", other, 100 * seed + own);
        log("udp | sent packet length 12 to 10.0.0.%d:7000 (ret:12).", other);
        log("udp | recvfrom returned (len:12  from:10.0.0.%d:7000).", other);
        log("udpproto%d | recv sync-request (%d).", other, 100 * seed + other);
        save();
    }

    GgpoLogFixture wrongFrom(int saved) {
        wrongFrom = saved;
        return this;
    }

    private int input(int player, int at) {
        return (at + player + seed) / 4 % 2;
    }

    GgpoLogFixture play(int frames) {
        for (int step = 0; step < frames; step++) {
            log("Sending undelayed local frame %d to queue %d.", frame, own);
            log("input q%d | adding input frame number %d to queue.", own, frame);
            log("input q%d | adding delayed input frame number %d to queue.", own, frame);
            text.append(time()).append("setting local connect status for local queue %d to %d".formatted(own, frame));
            log("udpproto%d | send game-compressed-input %d (+ 9 bits).", other, frame);
            advance();
            if (frame >= 2 && !alone) {
                receive(frame - 2);
            }
            log("last confirmed frame in p2p backend is %d.", alone ? frame - 1 : received);
        }
        return this;
    }

    /** Stalls three times, then drops the other player. */
    GgpoLogFixture timeOut() {
        IntStream.range(0, 3).forEach(_ -> log("Rejecting input from emulator: reached prediction barrier."));
        log(
                "Changing queue %d local connect status for last frame from %d to %2$d on disconnect request (current: %d).",
                other, received, frame);
        alone = true;
        rollBack(received);
        return this;
    }

    private void receive(int at) {
        log("udpproto%d | recv game-compressed-input %d (+ 9 bits).", other, at);
        log(
                "udpproto%d | Sending frame %d to emu queue %1$d ((frame:%2$d size:4 %s)).",
                other, at, input(other, at) == 1 ? " 0 " : "");
        log("input q%d | adding input frame number %d to queue.", other, at);
        log("input q%d | adding delayed input frame number %d to queue.", other, at);
        received = at;
        if (prediction != input(other, at)) {
            rollBack(at);
        }
    }

    private void rollBack(int to) {
        int head = frame;
        frame = to;
        prediction = -1;
        log("Catching up");
        log("=== Loading frame info %d (size: 64  checksum: %08x).", to, sums.get(to));
        while (frame < head) {
            advance();
        }
        log("---");
    }

    private void advance() {
        log("input q%d | returning confirmed frame number %d.", own, frame);
        int remote = 7;
        if (frame <= received) {
            log("input q%d | returning confirmed frame number %d.", other, frame);
            remote = input(other, frame);
        } else if (!alone) {
            if (prediction < 0) {
                log(
                        "input q%d | basing new prediction frame from %s.",
                        other, received < 0 ? "nothing" : "previously added frame");
                prediction = received < 0 ? 0 : input(other, received);
            }
            log("input q%d | returning prediction frame number %d (0).", other, frame);
            remote = prediction;
        }
        int sum = 31 * sums.get(frame) + (input(own, frame) << own) + (remote << other);
        sums.put(++frame, frame == wrongFrom ? ~sum : sum);
        save();
    }

    private void save() {
        log("=== Saved frame info %d (size: 64  checksum: %08x).", frame, sums.get(frame));
    }

    private String time() {
        return "%d.%03d : ".formatted(frame / 50, frame % 50 * 20);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void log(String format, Object... values) {
        text.append(time()).append(format.formatted(values)).append('\n');
    }

    String text() {
        return text.toString();
    }

    /** A sync test that rolls back every four frames, and stops when the frame {@code failing} comes out different. */
    static String syncTest(int frames, int failing) {
        String saved = "=== Saved frame info %d (size: 64  checksum: %08x).\nEnd of frame(%1$d)...\n";
        StringBuilder log = new StringBuilder();
        for (int frame = 0; frame <= frames; frame++) {
            log.append(saved.formatted(frame, frame + 1));
            if (frame > 0 && frame % 4 == 0) {
                log.append("=== Loading frame info %d (size: 64  checksum: %08x).\n".formatted(frame - 4, frame - 3));
                for (int again = frame - 3; again <= frame; again++) {
                    log.append(saved.formatted(again, again == failing ? 999 : again + 1));
                    if (again == failing) {
                        return log.toString();
                    }
                }
            }
        }
        return log.toString();
    }
}
