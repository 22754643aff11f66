package dev.rollscope.api.survey.sorting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.match.Fingerprint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class IntroductionsTest {
    private static final int MATCHES = 200;
    private static final int PEERS = 3;

    private int mostAtOnce;

    @Test
    void manyLogsArePairedAFewAtATimeThoughOneClockIsWrong() {
        List<Glimpse> logs = new ArrayList<>();
        for (int peer = 0; peer < PEERS; peer++) {
            for (int match = 0; match < MATCHES; match++) {
                int time = 1000 + match + (peer == 2 ? 5 : 0) + (match == 7 ? 1000 * peer : 0);
                if (match != 7 || peer < 2) {
                    logs.add(glimpse(Path.of("client" + peer, "m" + match), time + " alone " + peer, true));
                }
            }
        }
        List<Glimpse> paired = Introductions.make(logs, this::pairByName);
        assertThat(Sorting.batches(paired))
                .hasSize(MATCHES)
                .filteredOn(batch -> batch.size() == PEERS)
                .hasSize(MATCHES - 1);
        assertThat(mostAtOnce).isLessThan(100);
    }

    /** As an adapter would, with ids that hold only among these files. */
    private List<Glimpse> pairByName(List<Path> files) {
        mostAtOnce = Math.max(mostAtOnce, files.size());
        return files.stream()
                .map(file -> {
                    long peers = files.stream()
                            .filter(other -> other.endsWith(file.getFileName()))
                            .count();
                    return glimpse(
                            file,
                            peers > 1 ? file.getFileName() + " " + files.getFirst() : "alone " + file,
                            peers == 1);
                })
                .toList();
    }

    private static Glimpse glimpse(Path file, String id, boolean unpaired) {
        return new Glimpse(file, Set.of(id), file.getParent().toString(), "", Fingerprint.NONE, false, unpaired);
    }
}
