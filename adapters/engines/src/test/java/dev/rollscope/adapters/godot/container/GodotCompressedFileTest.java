package dev.rollscope.adapters.godot.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.godot.GodotLogFixture;
import dev.rollscope.adapters.godot.GodotMatchSimulator;
import dev.rollscope.adapters.godot.GodotTestVariant;
import dev.rollscope.adapters.godot.OpenedGodotLogs;
import dev.rollscope.adapters.godot.container.GodotCompressedFile.Codec;
import dev.rollscope.adapters.godot.variant.GodotHashedKeyRules;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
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

class GodotCompressedFileTest {
    private static final GodotLogFixture LOG = new GodotMatchSimulator(1, 2, 0, 60, 0).log(1);

    @Property
    void fastLzRestoresWhatWasPacked(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] block = new byte[1 + random.nextInt(2_000)];
        int period = 1 + random.nextInt(40);
        for (int i = 0; i < block.length; i++) {
            block[i] = i < period || random.nextInt(100) == 0 ? (byte) random.nextInt() : block[i - period];
        }
        byte[] packed = GodotLogFixture.fastLz(block);
        byte[] out = new byte[block.length + FastLzDecompressor.SLACK];
        int length = FastLzDecompressor.decompress(
                Arrays.copyOf(packed, packed.length + FastLzDecompressor.SLACK),
                0,
                packed.length,
                out,
                0,
                block.length);
        assertThat(Arrays.copyOf(out, length)).isEqualTo(block);
    }

    @ParameterizedTest
    @EnumSource
    void readsEveryCodec(Codec codec) throws Exception {
        byte[] file = GodotLogFixture.pack(LOG.stream(), codec);
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(file)) {
            assertThat(opened.problems()).isEmpty();
            assertThat(opened.recording().closed()).isTrue();
            assertThat(opened.reading().bytesRead()).isEqualTo(file.length);
            assertThat(assertStatesAreAsLogged(opened)).isGreaterThan(50);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 12, 16, 600 * GodotLogFixture.BLOCK_BYTES})
    void readsALastBlockOfAnyLengthAndALongRecord(int beyondBlock) throws Exception {
        Function<Integer, GodotLogFixture> padded = length -> new GodotLogFixture(GodotLogDialect.GODOT_4, 1)
                .state(0, GodotTestVariant.dictionary().put("a", GodotTestVariant.of("x".repeat(length))));
        int length = GodotLogFixture.BLOCK_BYTES + beyondBlock - padded.apply(0).stream().length;
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(padded.apply(length).bytes())) {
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
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(file);
                OpenedGodotLogs whole = OpenedGodotLogs.of(LOG.bytes())) {
            Problem problem = opened.problems().getFirst();
            assertThat(problem.severity()).isEqualTo(Problem.Severity.DAMAGE);
            assertThat(((Problem.Offset) problem.place()).bytes()).isBetween(middle - 1_000L, (long) middle);
            assertThat(opened.recording().events().ofType(Event.Gap.class)).hasSize(1);
            assertThat(opened.outcomes().getLast().frame())
                    .isEqualTo(whole.outcomes().getLast().frame());
            assertThat(assertStatesAreAsLogged(opened)).isGreaterThan(45);
        }
    }

    @Test
    void aWrongSizeInTheTableLosesNothing() throws Exception {
        byte[] file = LOG.bytes();
        file[16 + 4 * 5 + 3] = 0x7F;
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(file);
                OpenedGodotLogs whole = OpenedGodotLogs.of(LOG.bytes())) {
            assertThat(assertStatesAreAsLogged(opened))
                    .isEqualTo(whole.outcomes().size());
            assertThat(opened.problems()).extracting(Problem::place).containsExactly(new Problem.Offset(16 + 4 * 5));
        }
    }

    @Test
    void anotherCompressedFileIsUnreadable() throws Exception {
        try (OpenedGodotLogs opened = OpenedGodotLogs.of(
                GodotLogFixture.pack("a saved game".repeat(300).getBytes(UTF_8), Codec.ZSTANDARD))) {
            assertThat(opened.recordings()).isEmpty();
            assertThat(opened.problems()).extracting(Problem::severity).contains(Problem.Severity.UNREADABLE);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFlippedBitNeverGivesAWrongState(Codec codec) throws Exception {
        byte[] whole = GodotLogFixture.pack(LOG.stream(), codec);
        Random random = new Random(1);
        int readable = 0;
        for (int i = 0; i < 400; i++) {
            byte[] file = whole.clone();
            int at = random.nextInt(i < 40 ? 40 : file.length);
            file[at] ^= (byte) (1 << random.nextInt(8));
            try (OpenedGodotLogs opened = OpenedGodotLogs.of(file)) {
                readable += assertStatesAreAsLogged(opened);
            }
        }
        assertThat(readable).isGreaterThan(400 * 40);
    }

    /** Every state that can be read is the one that was logged for its tick. Returns how many can. */
    private static int assertStatesAreAsLogged(OpenedGodotLogs opened) throws GodotRecordException {
        int readable = 0;
        for (Event.Outcome outcome : opened.outcomes()) {
            GodotVariantCursor cursor =
                    GodotMatchSimulator.state(outcome.frame(), 1).cursor(GodotLogDialect.GODOT_4);
            Value expected =
                    OpenedGodotLogs.compared(new GodotVariantDecoder(cursor).read(GodotHashedKeyRules.NODES, 0));
            try {
                assertThat(OpenedGodotLogs.compared(outcome.state().read())).isEqualTo(expected);
                readable++;
            } catch (UnreadableException e) {
                assertThat(e.problem().severity()).isEqualTo(Problem.Severity.DAMAGE);
            }
        }
        return readable;
    }
}
