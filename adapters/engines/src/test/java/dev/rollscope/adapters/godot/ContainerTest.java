package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerTest {
    private static final LogWriter LOG = new SimulatedMatch(1, 2, 0, 60, 0).log(1);

    @Property
    void fastLzRestoresWhatWasPacked(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] block = new byte[1 + random.nextInt(2_000)];
        int period = 1 + random.nextInt(40);
        for (int i = 0; i < block.length; i++) {
            block[i] = i < period || random.nextInt(100) == 0 ? (byte) random.nextInt() : block[i - period];
        }
        byte[] packed = LogWriter.fastLz(block);
        byte[] out = new byte[block.length + FastLz.SLACK];
        int length = FastLz.expand(
                Arrays.copyOf(packed, packed.length + FastLz.SLACK), 0, packed.length, out, 0, block.length);
        assertThat(Arrays.copyOf(out, length)).isEqualTo(block);
    }

    @ParameterizedTest
    @EnumSource
    void readsEveryCodec(Codec codec) throws Exception {
        byte[] file = LogWriter.pack(LOG.stream(), codec);
        try (Opened opened = Opened.of(file)) {
            assertThat(opened.problems()).isEmpty();
            assertThat(opened.recording().closed()).isTrue();
            assertThat(opened.reading().bytesRead()).isEqualTo(file.length);
            assertThat(assertStatesAreTrue(opened)).isGreaterThan(50);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 12, 16, 600 * LogWriter.BLOCK_BYTES})
    void readsALastBlockOfAnyLengthAndALongRecord(int beyondBlock) throws Exception {
        Function<Integer, LogWriter> padded = length -> new LogWriter(Dialect.GODOT_4, 1)
                .state(0, Variant.dictionary().put("a", Variant.of("x".repeat(length))));
        int length = LogWriter.BLOCK_BYTES + beyondBlock - padded.apply(0).stream().length;
        try (Opened opened = Opened.of(padded.apply(length).bytes())) {
            assertThat(opened.problems()).isEmpty();
            assertThat(opened.outcomes().getFirst().state().read(AttributePath.parse("a")))
                    .isEqualTo(new Value.Text("x".repeat(length)));
        }
    }

    @Test
    void readingResumesAfterAZeroedStretch() throws Exception {
        byte[] file = LOG.bytes();
        int middle = file.length / 2;
        Arrays.fill(file, middle, middle + 700, (byte) 0);
        try (Opened opened = Opened.of(file);
                Opened whole = Opened.of(LOG.bytes())) {
            Problem problem = opened.problems().getFirst();
            assertThat(problem.severity()).isEqualTo(Problem.Severity.DAMAGE);
            assertThat(((Problem.Offset) problem.place()).bytes()).isBetween(middle - 1_000L, (long) middle);
            assertThat(opened.recording().events().ofType(Event.Gap.class)).hasSize(1);
            assertThat(opened.outcomes().getLast().frame())
                    .isEqualTo(whole.outcomes().getLast().frame());
            assertThat(assertStatesAreTrue(opened)).isGreaterThan(45);
        }
    }

    @Test
    void aWrongSizeInTheTableLosesNothing() throws Exception {
        byte[] file = LOG.bytes();
        file[16 + 4 * 5 + 3] = 0x7F;
        try (Opened opened = Opened.of(file);
                Opened whole = Opened.of(LOG.bytes())) {
            assertThat(assertStatesAreTrue(opened)).isEqualTo(whole.outcomes().size());
            assertThat(opened.problems()).extracting(Problem::place).containsExactly(new Problem.Offset(16 + 4 * 5));
        }
    }

    @Test
    void anotherCompressedFileIsUnreadable() throws Exception {
        try (Opened opened = Opened.of(LogWriter.pack("a saved game".repeat(300).getBytes(UTF_8), Codec.ZSTANDARD))) {
            assertThat(opened.recordings()).isEmpty();
            assertThat(opened.problems()).extracting(Problem::severity).contains(Problem.Severity.UNREADABLE);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFlippedBitIsNeverAnotherState(Codec codec) throws Exception {
        byte[] whole = LogWriter.pack(LOG.stream(), codec);
        Random random = new Random(1);
        int readable = 0;
        for (int i = 0; i < 400; i++) {
            byte[] file = whole.clone();
            int at = random.nextInt(i < 40 ? 40 : file.length);
            file[at] ^= (byte) (1 << random.nextInt(8));
            try (Opened opened = Opened.of(file)) {
                readable += assertStatesAreTrue(opened);
            }
        }
        assertThat(readable).isGreaterThan(400 * 40);
    }

    /** Every state that can be read is the one that was logged for its tick. Returns how many can. */
    private static int assertStatesAreTrue(Opened opened) throws BadRecordException {
        int readable = 0;
        for (Event.Outcome outcome : opened.outcomes()) {
            byte[] logged = SimulatedMatch.state(outcome.frame(), 1).encode(Dialect.GODOT_4);
            VariantCursor cursor = new VariantCursor(Dialect.GODOT_4);
            cursor.point(logged, 0, logged.length);
            Value expected = Opened.compared(new VariantDecoder(cursor).read(Scope.NODES, 0));
            try {
                assertThat(Opened.compared(outcome.state().read())).isEqualTo(expected);
                readable++;
            } catch (UnreadableException e) {
                assertThat(e.problem().severity()).isEqualTo(Problem.Severity.DAMAGE);
            }
        }
        return readable;
    }
}
