package dev.rollscope.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RecorderTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final int SMALL_QUEUE = 1024;

    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    private List<String> numberedLines() {
        return written.toString(UTF_8).lines().filter(line -> !line.isEmpty()).toList();
    }

    /** Without their numbers, which must count up from 0. */
    private List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (String line : numberedLines()) {
            String ending = ",\"#\":" + lines.size() + "}";
            assertThat(line).endsWith(ending);
            lines.add(line.replace(ending, "}"));
        }
        return lines;
    }

    private JsonNode passWith(Consumer<Line> fields) throws IOException {
        written.reset();
        try (Recorder recorder = Recorder.queued(written, Recorder.WhenFull.WAIT, SMALL_QUEUE)) {
            Line pass = recorder.pass(0);
            fields.accept(pass);
            pass.write();
        }
        return JSON.readTree(lines().get(0));
    }

    @Test
    void writesEveryTypeOfRecord() throws IOException {
        try (Recorder log = new Recorder(written, Recorder.WhenFull.WAIT, SMALL_QUEUE)) {
            log.header("m", "ann").array("local").value("_*").write();
            log.pass(-1)
                    .key("hash")
                    .hex(0xAB)
                    .object("state")
                    .array("x")
                    .value(1)
                    .nothing()
                    .end()
                    .put("on", true)
                    .write();
            log.input(3, "1").put("value", "left").write();
            log.restore(2).write();
            log.snapshot(2).object("state").write();
            log.packet(true, "bob", 40).write();
            log.sync(3, "set", "score").put("value", 7).write();
            log.metric().object("values").put("rttMs", 1.5).write();
            log.mark("stall").write();
        }

        assertThat(lines())
                .map(line -> line.replace('"', '\''))
                .containsExactly(
                        "{'type':'header','version':1,'match':'m','peer':'ann','local':['_*']}",
                        "{'frame':-1,'hash':'000000ab','state':{'x':[1,null],'on':true}}",
                        "{'type':'input','frame':3,'player':'1','value':'left'}",
                        "{'type':'restore','frame':2}",
                        "{'type':'snapshot','frame':2,'state':{}}",
                        "{'type':'packet','dir':'out','peer':'bob','bytes':40}",
                        "{'type':'sync','frame':3,'op':'set','path':'score','value':7}",
                        "{'type':'metric','values':{'rttMs':1.5}}",
                        "{'type':'mark','name':'stall'}",
                        "{'type':'end'}");
    }

    @Test
    void valuesComeBackExactly() throws IOException {
        String text = "\"\\\n\u0000{[: 玩家 🎮:";
        JsonNode pass = passWith(line -> line.put(text, text)
                .put("least", Long.MIN_VALUE)
                .put("float", 0.1f)
                .put("double", Math.nextUp(0.1))
                .put("zero", -0.0)
                .put("nan", Float.NaN)
                .put("low", Double.NEGATIVE_INFINITY)
                .key("hash")
                .hex(-2L));

        assertThat(pass.get(text).asString()).isEqualTo(text);
        assertThat(pass.get("least").asLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(pass.get("double").asDouble()).isEqualTo(Math.nextUp(0.1));
        assertThat(lines().get(0))
                .contains("\"float\":0.1,", ":-0.0,", ":\"NaN\"", ":\"-Infinity\"", ":\"fffffffffffffffe\"");
    }

    @Test
    void blobsAreBase64EvenWhenLargerThanTheQueue() throws IOException {
        byte[] bytes = new byte[9000];
        new Random(1).nextBytes(bytes);
        for (int count : List.of(0, 1, 2, 3, 4, 8000)) {
            assertThat(passWith(line -> line.key("blob").base64(bytes, 5, count))
                            .get("blob")
                            .asString())
                    .isEqualTo(Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, 5, 5 + count)));
        }
    }

    @Test
    void waitingLosesNothing() throws IOException {
        try (Recorder log = Recorder.queued(written, Recorder.WhenFull.WAIT, SMALL_QUEUE)) {
            IntStream.range(0, 5000).forEach(frame -> log.pass(frame).write());
        }

        assertThat(lines().subList(0, 5000))
                .isEqualTo(IntStream.range(0, 5000)
                        .mapToObj(frame -> "{\"frame\":" + frame + "}")
                        .toList());
    }

    @Test
    void aStuckDiskNeverHoldsTheGameUpAndGapsAccountForEveryRecord() throws IOException {
        Semaphore disk = new Semaphore(0);
        try (Recorder log = new Recorder(before(disk::acquireUninterruptibly), Recorder.WhenFull.DROP, SMALL_QUEUE)) {
            IntStream.range(0, 1000).forEach(frame -> log.pass(frame).write());
            disk.release(1000);
        }

        List<JsonNode> records = lines().stream().map(JSON::readTree).toList();
        long dropped = records.stream()
                .mapToLong(record -> record.path("count").asLong(0))
                .sum();
        assertThat(dropped).isGreaterThan(900);
        assertThat(records).filteredOn(record -> record.has("frame")).hasSize(1000 - (int) dropped);
        assertThat(lines()).endsWith("{\"type\":\"end\"}");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedWriteBecomesAGapAndIsReportedAtTheEnd(Recorder.WhenFull whenFull) {
        AtomicBoolean full = new AtomicBoolean(true);
        OutputStream fullAtFirst = before(() -> {
            if (full.getAndSet(false)) {
                throw new IOException("No space left on device");
            }
        });
        Recorder log = new Recorder(fullAtFirst, whenFull, SMALL_QUEUE);
        log.pass(0).write();
        log.reportDesync();
        log.pass(1).write();

        assertThatThrownBy(log::close).hasMessage("No space left on device");
        assertThat(lines()).containsExactly("{\"type\":\"gap\",\"count\":1}", "{\"frame\":1}", "{\"type\":\"end\"}");
    }

    @Test
    void aHeaderLargerThanTheQueueIsKept() throws IOException {
        try (Recorder log = new Recorder(written, Recorder.WhenFull.DROP, SMALL_QUEUE)) {
            log.header("m", "ann").put("meta", "x".repeat(5000)).write();
        }

        assertThat(JSON.readTree(lines().get(0)).get("meta").asString()).hasSize(5000);
    }

    @Test
    void anInterruptedGameKeepsItsLogAndItsInterrupt(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("ann.jsonl");
        OutputStream out = Channels.newOutputStream(FileChannel.open(file, CREATE_NEW, WRITE));
        try (Recorder log = new Recorder(out, Recorder.WhenFull.WAIT, SMALL_QUEUE)) {
            Thread.currentThread().interrupt();
            log.pass(0).write();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(Files.readAllLines(file)).hasSize(2);
    }

    @Test
    void aRecordThatIsNeverFinishedIsAGap() throws IOException {
        try (Recorder log = new Recorder(written, Recorder.WhenFull.WAIT, SMALL_QUEUE)) {
            log.pass(0).object("state");
            log.pass(1).write();
        }

        assertThat(lines()).startsWith("{\"type\":\"gap\",\"count\":1}", "{\"frame\":1}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void recordingAllocatesNothingOnceWarm(boolean queued, @TempDir Path folder) throws IOException {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        try (Recorder log = queued
                ? Recorder.queued(OutputStream.nullOutputStream(), Recorder.WhenFull.WAIT, 1 << 16)
                : Recorder.create(folder.resolve("ann.jsonl"))) {
            log.useDeltas();
            log.traceCalls(true);
            long allocated = 0;
            for (int round = 0; round < 2; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int frame = 0; frame < 10_000; frame++) {
                    log.pass(log.traceAt("Fx.java:88", frame))
                            .put("t", frame / 3.0)
                            .object("state")
                            .put("x", frame / 7f)
                            .put("name", "ann")
                            .write();
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }

            assertThat(allocated).isLessThan(10_000);
        }
    }

    private interface Disk {
        void beforeWrite() throws IOException;
    }

    private OutputStream before(Disk disk) {
        return new OutputStream() {
            @Override
            public void write(int b) {
                written.write(b);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                disk.beforeWrite();
                written.write(bytes, offset, length);
            }
        };
    }
}
