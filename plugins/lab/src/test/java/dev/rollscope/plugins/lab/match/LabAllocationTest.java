package dev.rollscope.plugins.lab.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LabAllocationTest {
    /** Buffers still grow now and then, and a snapshot is kept every 30 s, so it is the usual stretch that counts. */
    @ParameterizedTest
    @EnumSource(Saving.class)
    void aWholeMatchWithItsLogsAllocatesNothingOnceWarm(Saving way, @TempDir Path folder) throws Exception {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long[] allocated = new long[100];
        AtomicInteger reports = new AtomicInteger();
        LabMatchRunner.record(LabMatchSettings.DEFAULT.with(match -> match.saving = way), folder, fraction -> {
            allocated[reports.getAndIncrement()] = threads.getCurrentThreadAllocatedBytes();
        });

        long[] stretches = IntStream.range(reports.get() / 2, reports.get())
                .mapToLong(at -> allocated[at] - allocated[at - 1])
                .sorted()
                .toArray();
        assertThat(stretches[stretches.length / 3])
                .as(Arrays.toString(stretches))
                .isZero();
    }
}
