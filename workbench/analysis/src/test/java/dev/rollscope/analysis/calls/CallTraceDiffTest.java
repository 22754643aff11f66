package dev.rollscope.analysis.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.LogTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallTraceDiffTest extends LogTestBase {
    private static final List<String> PEERS = List.of("ann", "bob", "cho");

    /** "a b=7" is a call of a.c:1 that draws the next number, and one of b.c:1 with the value 7. */
    private static String probes(String calls) {
        List<String> words = calls.isEmpty() ? List.of() : List.of(calls.split(" ", -1));
        return IntStream.range(0, words.size())
                .mapToObj(at -> {
                    String[] call = words.get(at).split("=", -1);
                    String site = Character.isUpperCase(call[0].charAt(0)) ? call[0] : call[0] + ".c:1";
                    return "['" + site + "'," + (call.length > 1 ? call[1] : 100 + at) + "]";
                })
                .collect(Collectors.joining(",", "'probes':[", "]"));
    }

    /** Each peer's traces from frame 0, between bars; "?" is an untraced pass. The states differ on the last frame. */
    private Divergence diverge(String field, String... peers) {
        for (int peer = 0; peer < peers.length; peer++) {
            String[] frames = peers[peer].split("\\|", -1);
            List<String> lines = new ArrayList<>(List.of(header("'match':'m'")));
            for (int frame = 0; frame < frames.length; frame++) {
                String state = "'state':{'" + field + "':" + (frame == frames.length - 1 ? peer : -1) + "}";
                lines.add(pass(frame, frames[frame].equals("?") ? state : state + "," + probes(frames[frame])));
            }
            logs.add(PEERS.get(peer), lines.toArray(String[]::new));
        }
        return analysis().divergence().orElseThrow();
    }

    private CallTraceDiff traces(Divergence divergence) {
        return divergence.traces(analysis().comparison(), divergence.call());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            m s p e e   ; m p e e     ; s.c:1; draw 2 of frame 0: only ann called s.c:1
            m p e e     ; m s p e e   ; s.c:1; draw 2 of frame 0: only bob called s.c:1
            e s e e     ; e e e       ; s.c:1; draw 2 of frame 0: only ann called s.c:1
            e e e p     ; e e p       ; e.c:1; draw 3 of frame 0: only ann called e.c:1
            s p s p p   ; p s p p     ; s.c:1; draw 1 of frame 0: only ann called s.c:1
            s e e       ; e e e       ; s.c:1; draw 1 of frame 0: only ann called s.c:1
            s d p q q   ; d r r r s t ; s.c:1; draw 1 of frame 0: only ann called s.c:1
            s t u v p s ; p s         ; s.c:1; draw 1 of frame 0: only ann called s.c:1
            a b s       ; a b         ; s.c:1; call 3 of frame 0: only ann called s.c:1
            ''          ; s           ; s.c:1; call 1 of frame 0: only bob called s.c:1
            a=1 s=5 b=2 ; a=1 b=2     ; s.c:1; call 2 of frame 0: only ann called s.c:1
            x=1 x=2 x=3 ; x=1 x=3     ; x.c:1; call 2 of frame 0: only ann called x.c:1
            a b=5 c=1   ; a b=6 c=2   ; b.c:1; call 2 of frame 0: b.c:1 gave 5 on ann, but 6 on bob
            a=5 b s c   ; a=6 b c     ; a.c:1; call 1 of frame 0: a.c:1 gave 5 on ann, but 6 on bob
            x=1 x=2 x=3 ; x=2 x=3 x=4 ; x.c:1; call 1 of frame 0: x.c:1 gave 1 on ann, but 2 on bob
            y y q r t   ; y x q r t   ; x.c:1; draw 2 of frame 0: the call is y.c:1 on ann, but x.c:1 on bob
            a b c d     ; a c b d     ; b.c:1; draw 2 of frame 0: the same 2 calls come in another order, starting with b.c:1 on ann, but c.c:1 on bob
            x=1 x=2 y=3 ; x=2 x=1 y=4 ; x.c:1; call 1 of frame 0: the same 2 calls come in another order, starting with x.c:1 with 1 on ann, but x.c:1 with 2 on bob
            A B S C     ; A B C       ; S    ; draw 3 of frame 0: only ann called S
            """)
    void theVerdictNamesTheFirstCallThatDiffers(String ann, String bob, String site, String words) {
        assertThat(diverge("x", ann, bob).probe()).isEqualTo(site);
        assertThat(analysis().verdict().detail()).contains("first seen in " + words + ".");
    }

    @Test
    void aLastCallIsADrawIfTheGeneratorDiffers() {
        assertThat(diverge("rng", "a s", "a").call().describe()).isEqualTo("draw 2 of frame 0: only ann called s.c:1");
    }

    @Test
    void anUntracedPassIsUnknownAndNotEmpty() {
        assertThat(diverge("x", "a|a s", "a|?").probe()).isNull();
    }

    @Test
    void severalPeersAreAlignedWithTheMostCommonTrace() {
        Divergence divergence = diverge("x", "a b", "a s b", "a s b");
        assertThat(divergence.call().contrast()).isEqualTo("only bob and cho called s.c:1");
        assertThat(traces(divergence).rows())
                .map(row -> row.number() + " " + row.label() + " " + row.valueText(0) + " " + row.valueText(2) + " "
                        + row.status())
                .containsExactly("1 a.c:1 100 100 EQUAL", "2 s.c:1 – 101 DIFFERS", "3 b.c:1 101 102 SHIFTED");
    }

    @Test
    void hashesAfterSystemsAreComparedByName() {
        assertThat(diverge("x", "Input=1 Debug=1 Move=2 Hit=3", "Input=1 Move=4 Hit=5")
                        .probe())
                .isEqualTo("Move");
        assertThat(analysis().verdict().detail()).startsWith("x differs, first seen in Move.");
    }

    @Test
    void aShiftIsFollowedBackToTheFrameOfTheExtraDraw() {
        assertThat(diverge("x", "a|a s b||a=4", "a|a b||a=3").probe()).isEqualTo("s.c:1");
        assertThat(analysis().verdict().detail())
                .isEqualTo(
                        "x differs. The traces already differ 2 frames earlier, at draw 2 of frame 1: only ann called s.c:1.");
    }

    @Test
    void anEarlierDifferenceThatPassedIsMentionedButNotBlamed() {
        Divergence divergence = diverge("x", "a s|a|b=1", "a|a|b=2");
        assertThat(divergence.probe()).isEqualTo("b.c:1");
        assertThat(divergence.earlierCall().describe()).isEqualTo("call 2 of frame 0: only ann called s.c:1");
    }

    @Test
    void longStretchesAreFoldedUntilOpened() {
        CallTraceDiff traces =
                traces(diverge("x", "a ".repeat(20) + "s" + " b".repeat(20), "a ".repeat(20) + "b" + " b".repeat(19)));
        assertThat(traces.folded(Set.of()))
                .map(CallTraceRow::label)
                .hasSize(9)
                .startsWith("17 equal calls")
                .endsWith("17 calls of the same sites");
        assertThat(traces.folded(Set.of(0))).hasSize(25);
    }

    @Test
    void anExtraDrawIsFoundAlthoughItChangesAllOfAHundredThousandLaterCalls() {
        Random random = new Random(1);
        String start = randomCalls(random, 1_000);
        Divergence divergence = diverge(
                "x", start + " s d " + randomCalls(random, 100_000), start + " d " + randomCalls(random, 99_000));
        assertThat(divergence.call().describe()).isEqualTo("draw 1001 of frame 0: only ann called s.c:1");
        assertThat(traces(divergence).rows().stream().filter(row -> row.values().get(1) != null))
                .hasSize(100_001);
    }

    @RepeatedTest(30)
    void eachColumnIsThatPeersWholeTraceInOrder(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition());
        String[] peers = Stream.generate(() -> randomCalls(random, random.nextInt(12)))
                .limit(3)
                .toArray(String[]::new);
        List<CallTraceRow> rows = traces(diverge("x", peers)).rows();
        for (int peer = 0; peer < peers.length; peer++) {
            int side = peer;
            assertThat(rows.stream()
                            .filter(row -> row.values().get(side) != null)
                            .map(row -> "['" + row.label() + "'," + row.valueText(side) + "]")
                            .collect(Collectors.joining(",", "'probes':[", "]")))
                    .isEqualTo(probes(peers[peer]));
        }
        assertThat(rows).anyMatch(row -> row.status() == CallTraceRow.Status.DIFFERS);
    }

    private static String randomCalls(Random random, int count) {
        return random.ints(count, 'a', 'f').mapToObj(Character::toString).collect(Collectors.joining(" "));
    }
}
