package dev.rollscope.plugins.lab.netcode.peer;

import com.sun.management.ThreadMXBean;
import dev.rollscope.plugins.lab.netcode.config.PeerLogConfig;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.recorder.Line;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Collects each system's cost in one pass, modelled or measured, and the hash probes between the systems. */
public final class PassProfiler implements DeterministicGame.Trace {
    private static final int MAX_ZONES = 64;
    private static final int MODELLED_NANOS_PER_BYTE = 20;

    private final DeterministicGame game;
    private final boolean measured;
    private final boolean probing;
    private final @Nullable ThreadMXBean threads;
    private final String[] names = new String[MAX_ZONES];
    private final long[] nanos = new long[MAX_ZONES];
    private final int[] probes = new int[MAX_ZONES];
    private int zones;
    private int probed;
    private long since;
    private long allocatedBefore;
    private long allocated;
    private int steps;

    PassProfiler(DeterministicGame game, PeerLogConfig logConfig) {
        this.game = game;
        measured = logConfig.measured();
        probing = logConfig.probes() && logConfig.recorder() != null;
        threads = measured && logConfig.recorder() != null
                ? ManagementFactory.getPlatformMXBean(ThreadMXBean.class)
                : null;
    }

    public void begin() {
        zones = 0;
        probed = 0;
        allocatedBefore = threads == null ? 0 : threads.getCurrentThreadAllocatedBytes();
        restartClock();
    }

    @Override
    public void systemEnded(String system, int modelledMicros) {
        close(system, 1000L * modelledMicros);
        if (probing) {
            probes[probed++] = game.hash();
        }
        restartClock();
    }

    /** Ends a zone of saving or restoring, and returns its cost in nanoseconds. */
    public long endCopyZone(String zone, int bytes) {
        close(zone, (long) bytes * MODELLED_NANOS_PER_BYTE);
        return nanos[zones - 1];
    }

    /** Returns the cost of the whole in nanoseconds. */
    long end() {
        allocated += threads == null ? 0 : threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
        steps++;
        long total = 0;
        for (int zone = 0; zone < zones; zone++) {
            total += nanos[zone];
        }
        return total;
    }

    private void close(String zone, long modelledNanos) {
        if (zones == MAX_ZONES) {
            throw new IllegalStateException("A step may report fewer than " + MAX_ZONES + " systems.");
        }
        names[zones] = zone;
        nanos[zones++] = measured ? System.nanoTime() - since : modelledNanos / 1000 * 1000;
    }

    private void restartClock() {
        since = measured ? System.nanoTime() : 0;
    }

    void writeZones(Line pass) {
        pass.object("zones");
        for (int zone = 0; zone < zones; zone++) {
            if (nanos[zone] > 0) {
                PeerLogWriter.micros(pass.key(names[zone]), nanos[zone]);
            }
        }
        pass.end();
        if (probed > 0) {
            pass.array("probes");
            for (int zone = 0; zone < probed; zone++) {
                pass.array().value(names[zone]).hex(probes[zone]).end();
            }
            pass.end();
        }
    }

    /** Adds what a pass has allocated on average since the last call, where that is measured. */
    void writeMetricValues(Line metrics) {
        if (threads != null && steps > 0) {
            metrics.put("allocBytes", allocated / steps);
        }
        allocated = 0;
        steps = 0;
    }
}
