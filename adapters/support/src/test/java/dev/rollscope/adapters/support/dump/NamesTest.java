package dev.rollscope.adapters.support.dump;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamesTest {
    private static List<String> whose(String... paths) {
        List<NumberedName> names = Stream.of(paths)
                .map(path -> NumberedName.of(List.of(("home/logs/" + path).split("/"))))
                .toList();
        Map<List<String>, Whereabouts> found =
                Whereabouts.of(names.stream().map(NumberedName::rest).toList());
        return names.stream()
                .map(name -> {
                    Whereabouts where = requireNonNull(found.get(name.rest()));
                    return (where.match() == null ? "" : where.match() + ":")
                            + where.peer()
                            + (name.frame().isPresent() ? "@" + name.frame().getAsLong() : "");
                })
                .toList();
    }

    @Test
    void peersAreFoldersOrNames() {
        assertThat(whose("ann/000120.json", "ann/000121.json", "张 三/000120.json.gz"))
                .containsExactly("ann@120", "ann@121", "张 三@120");
        assertThat(whose("desync_ann_f120.txt", "desync_bob_f120.txt")).containsExactly("ann@120", "bob@120");
        assertThat(whose("ann/dumps/state.7", "bob/dumps/state.7")).containsExactly("ann@7", "bob@7");
        assertThat(whose("frame_3/ann.json", "frame_3/bob.json", "frame_4/ann.json"))
                .containsExactly("ann@3", "bob@3", "ann@4");
        assertThat(whose("ann/ann_5.bin", "bob/bob_5.bin")).containsExactly("ann@5", "bob@5");
        assertThat(whose("ann/dumps/state_5.json")).containsExactly("ann@5");
    }

    @Test
    void otherNumbersAreNoFrames() {
        assertThat(whose("peer_1.json", "peer_2.json")).containsExactly("peer_1", "peer_2");
        assertThat(whose("dump_p1_0.json", "dump_p2_0.json")).containsExactly("p1@0", "p2@0");
        assertThat(whose("ann_20270103_151227_40.json"))
                .singleElement()
                .asString()
                .endsWith("@40");
    }

    @Test
    void foldersOfSeveralPeersAreMatches() {
        assertThat(whose("x/ann/1.json", "x/bob/1.json", "y/ann/1.json", "y/cho/1.json"))
                .containsExactly("x:ann@1", "x:bob@1", "y:ann@1", "y:cho@1");
    }
}
