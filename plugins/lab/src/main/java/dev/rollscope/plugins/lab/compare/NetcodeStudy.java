package dev.rollscope.plugins.lab.compare;

import static dev.rollscope.plugins.lab.compare.StudyMetric.CATCH_UP_COST;
import static dev.rollscope.plugins.lab.compare.StudyMetric.CAUGHT_UP;
import static dev.rollscope.plugins.lab.compare.StudyMetric.DELAY;
import static dev.rollscope.plugins.lab.compare.StudyMetric.DEPTH;
import static dev.rollscope.plugins.lab.compare.StudyMetric.LATE_FRAMES;
import static dev.rollscope.plugins.lab.compare.StudyMetric.LATE_INPUTS;
import static dev.rollscope.plugins.lab.compare.StudyMetric.LIVE;
import static dev.rollscope.plugins.lab.compare.StudyMetric.MEAN_COST;
import static dev.rollscope.plugins.lab.compare.StudyMetric.MOBILE;
import static dev.rollscope.plugins.lab.compare.StudyMetric.REJOIN_BYTES;
import static dev.rollscope.plugins.lab.compare.StudyMetric.REJOIN_TIME;
import static dev.rollscope.plugins.lab.compare.StudyMetric.RESIMULATED;
import static dev.rollscope.plugins.lab.compare.StudyMetric.RESTORE;
import static dev.rollscope.plugins.lab.compare.StudyMetric.ROLLBACKS;
import static dev.rollscope.plugins.lab.compare.StudyMetric.SAVE;
import static dev.rollscope.plugins.lab.compare.StudyMetric.SNAPSHOT;
import static dev.rollscope.plugins.lab.compare.StudyMetric.SPIKES;
import static dev.rollscope.plugins.lab.compare.StudyMetric.WIFI;
import static dev.rollscope.plugins.lab.compare.StudyMetric.ahead;
import static dev.rollscope.plugins.lab.compare.StudyMetric.cost;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.config.Tuning;
import dev.rollscope.plugins.lab.netcode.config.Tuning.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.Tuning.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.Tuning.Saving;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.network.Network;
import dev.rollscope.plugins.lab.network.Outage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A question that is answered by playing one match and seed under several settings. */
public enum NetcodeStudy implements NamedEnumOption {
    INPUT_DELAY("Input delay against rollbacks", "Input delay"),
    CHANNELS("Two channels: late frames against bytes", "Policy"),
    RECONNECT("Reconnecting by replay or by snapshot", "Rejoin"),
    SAVING("Three ways to save", "Saving"),
    TICKS("Staggered against unstaggered ticks", "Far minions think"),
    PREDICTION("Adaptive against fixed prediction", "Prediction");

    private static final int CROWD = 60;
    private static final int AFTER_RECONNECT_SECONDS = 60;

    private record Variant(String name, Consumer<MatchSettings.Builder> change) {}

    private record Plan(List<Variant> variants, List<StudyMetric> figures, String note) {}

    private final String title;
    private final String setting;

    NetcodeStudy(String title, String setting) {
        this.title = title;
        this.setting = setting;
    }

    public String title() {
        return title;
    }

    /** Settings under which the question matters, to change further or to {@link #run} as they are. */
    public MatchSettings suggested() {
        return MatchSettings.DEFAULT.with(match -> {
            match.frames = 3600;
            match.minions = this == TICKS ? CROWD : match.minions;
            match.network = this == CHANNELS
                    ? Network.named("flaky")
                    : this == PREDICTION ? Network.named("mixed") : match.network;
        });
    }

    /** Plays the match once for each row, without logs, changing only what the study is about. */
    public StudyResultTable run(MatchSettings base, LabProgressListener progress) {
        Plan plan = plan(base);
        boolean timed =
                plan.figures().stream().anyMatch(metric -> metric.column().measured());
        List<MatchSettings> matches = plan.variants().stream()
                .map(variant -> base.with(variant.change().andThen(match -> match.measured = timed)))
                .toList();
        // What is timed is played twice, and the first round only warms the compiler up.
        int rounds = timed ? 2 : 1;
        List<StudyResultTable.Row> rows = new ArrayList<>();
        for (int played = 0; played < rounds * matches.size(); played++) {
            int row = played % matches.size();
            LabMatchResult result =
                    LabMatchRunner.play(matches.get(row), progress.part(played, rounds * matches.size()));
            if (played >= (rounds - 1) * matches.size()) {
                rows.add(new StudyResultTable.Row(
                        plan.variants().get(row).name(),
                        plan.figures().stream()
                                .map(metric -> metric.reading().applyAsDouble(result))
                                .toList()));
            }
        }
        String note = base.players() + " players, " + base.network().name() + " network, seed " + base.seed() + ". "
                + plan.note();
        return new StudyResultTable(
                title, setting, plan.figures().stream().map(StudyMetric::column).toList(), List.copyOf(rows), note);
    }

    private Plan plan(MatchSettings base) {
        int most = base.netcode().ringSize() - 2;
        return switch (this) {
            case INPUT_DELAY ->
                new Plan(
                        framesEach(
                                IntStream.of(0, 1, 2, 3, 4, 6, 8),
                                most,
                                "",
                                (match, frames) -> match.inputDelay = frames),
                        List.of(DELAY, ROLLBACKS, DEPTH, RESIMULATED),
                        "Rates are for one client.");
            case CHANNELS ->
                new Plan(
                        each(ChannelPolicy.values(), (match, policy) -> match.channels = policy),
                        List.of(LATE_FRAMES, LATE_INPUTS, WIFI, MOBILE),
                        "A late frame arrives over " + NetcodeCounters.LATE_MICROS / 1000
                                + " ms after its deadline. Bytes are for one client, both ways, without UDP's own headers.");
            case RECONNECT ->
                new Plan(
                        Stream.of(10, 20)
                                .flatMap(minutes -> Stream.of(Rejoin.values()).map(way -> rejoining(way, minutes)))
                                .toList(),
                        List.of(REJOIN_TIME, REJOIN_BYTES, CAUGHT_UP, CATCH_UP_COST),
                        "From being let in to playing again, at up to "
                                + base.netcode().catchUpCap() + " frames an update.");
            case SAVING ->
                new Plan(
                        each(Saving.values(), (match, way) -> match.saving = way),
                        List.of(SNAPSHOT, SAVE, RESTORE, LIVE),
                        "Means over every save and restore of the match.");
            case TICKS ->
                new Plan(
                        List.of(
                                new Variant("all at once", match -> match.staggered = false),
                                new Variant("staggered", match -> match.staggered = true)),
                        List.of(MEAN_COST, cost("Median", 50), cost("p95", 95), cost("Worst", 100), SPIKES),
                        "The modelled cost of a frame, with up to " + base.minions()
                                + " minions a team. A spike is twice the median.");
            case PREDICTION ->
                new Plan(
                        Stream.concat(
                                        Stream.of(new Variant(
                                                "adaptive", match -> match.fixedPrediction = Tuning.ADAPTIVE)),
                                        framesEach(
                                                IntStream.of(2, 4, 6, 8),
                                                most,
                                                "fixed, ",
                                                (match, frames) -> match.fixedPrediction = frames)
                                                .stream())
                                .toList(),
                        List.of(LATE_INPUTS, ahead("Least ahead", false), ahead("Most ahead", true), RESIMULATED),
                        "Ahead is how far a client runs past its confirmed frame, on average.");
        };
    }

    private static <C extends NamedEnumOption> List<Variant> each(
            C[] choices, BiConsumer<MatchSettings.Builder, C> change) {
        return Stream.of(choices)
                .map(choice -> new Variant(choice.id(), match -> change.accept(match, choice)))
                .toList();
    }

    private static List<Variant> framesEach(
            IntStream counts, int most, String prefix, BiConsumer<MatchSettings.Builder, Integer> change) {
        return counts.filter(count -> count <= most)
                .mapToObj(count ->
                        new Variant(prefix + Wording.count(count, "frame"), match -> change.accept(match, count)))
                .toList();
    }

    private static Variant rejoining(Rejoin way, int minutes) {
        return new Variant(way.id() + " at " + minutes + " min", match -> {
            int frame = 60 * minutes * match.tickRate;
            match.rejoin = way;
            match.frames = frame + AFTER_RECONNECT_SECONDS * match.tickRate;
            match.outages = List.of(new Outage(0, frame, MatchSettings.DROP_MILLIS));
        });
    }
}
