package dev.rollscope.plugins.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.plugins.lab.compare.NetcodeStudy.Result;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetcodeStudyTest {
    private static Result run(NetcodeStudy study) throws Exception {
        return study.run(study.suggested().with(match -> match.frames = 1000), LabProgressListener.NONE);
    }

    private static List<Double> column(Result result, String name) {
        int index =
                result.columns().stream().map(figure -> figure.title).toList().indexOf(name);
        return result.rows().stream().map(row -> row.values().get(index)).toList();
    }

    @Test
    void inputDelayBuysLessResimulation() throws Exception {
        List<Double> resimulated = column(run(NetcodeStudy.INPUT_DELAY), "Resimulated");

        assertThat(resimulated.subList(0, 5)).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(resimulated.getLast()).isLessThan(resimulated.getFirst() / 50);
    }

    @Test
    void aSecondChannelBuysFewerLateFramesWithBytes() throws Exception {
        Result channels = run(NetcodeStudy.CHANNELS);
        List<Double> late = column(channels, "Late frames");
        List<Double> mobile = column(channels, "Mobile");

        assertThat(late.subList(1, 5)).allMatch(share -> share < late.getFirst() / 2);
        assertThat(mobile.getFirst()).isZero();
        assertThat(mobile.subList(1, 4)).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aReplayGrowsWithTheMatchAndASnapshotDoesNot() throws Exception {
        LabMatchSettings small = NetcodeStudy.RECONNECT.suggested().with(match -> {
            match.tickRate = 10;
            match.players = 2;
            match.minions = 2;
        });
        Result reconnect = NetcodeStudy.RECONNECT.run(small, LabProgressListener.NONE);
        List<Double> seconds = column(reconnect, "Time");

        assertThat(reconnect.rows())
                .map(Result.Row::name)
                .containsExactly("snapshot at 10 min", "replay at 10 min", "snapshot at 20 min", "replay at 20 min");
        assertThat(List.of(seconds.get(0), seconds.get(2))).allMatch(time -> time > 0 && time < 2);
        // 6,000 frames at 50 an update and 10 updates a second.
        assertThat(seconds.get(1)).isBetween(11.0, 15.0);
        assertThat(seconds.get(3)).isBetween(22.0, 29.0);
    }

    @Test
    void theUndoLogSavesTheFewestBytes() throws Exception {
        List<Double> bytes = column(run(NetcodeStudy.SAVING), "Snapshot");

        assertThat(bytes.get(2)).isLessThan(bytes.get(0) / 10);
        assertThat(bytes.get(0)).isLessThan(bytes.get(1));
    }

    @Test
    void staggeringRemovesTheSpikes() throws Exception {
        List<Double> spikes = column(run(NetcodeStudy.TICKS), "Spikes");

        assertThat(spikes.getFirst()).isGreaterThan(100);
        assertThat(spikes.getLast()).isLessThan(spikes.getFirst() / 5);
    }

    @Test
    void adaptingPredictsLessOnAGoodLinkAndIsLessOftenLateThanAShortFixedLead() throws Exception {
        Result prediction = run(NetcodeStudy.PREDICTION);
        List<Double> least = column(prediction, "Least ahead");
        List<Double> late = column(prediction, "Late inputs");

        assertThat(least.subList(1, least.size())).allMatch(frames -> frames > least.getFirst());
        assertThat(late.get(0)).isLessThan(late.get(1));
    }
}
