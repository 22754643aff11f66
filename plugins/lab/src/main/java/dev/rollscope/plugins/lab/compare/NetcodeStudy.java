package dev.rollscope.plugins.lab.compare;

import static dev.rollscope.analysis.text.MessagePhrases.count;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.CATCH_UP_COST;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.CAUGHT_UP;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.DELAY;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.DEPTH;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.LATE_FRAMES;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.LATE_INPUTS;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.LEAST_AHEAD;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.LIVE;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.MEAN_COST;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.MEDIAN_COST;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.MOBILE;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.MOST_AHEAD;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.P95_COST;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.REJOIN_BYTES;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.REJOIN_TIME;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.RESIMULATED;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.RESTORE;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.ROLLBACKS;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.SAVE;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.SNAPSHOT;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.SPIKES;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.WIFI;
import static dev.rollscope.plugins.lab.compare.NetcodeStudyFigure.WORST_COST;

import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.ChannelPolicy;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Rejoin;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.network.NetworkOutage;
import dev.rollscope.plugins.lab.network.NetworkProfile;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares netcode settings, by playing the same match and seed under each of them. */
public enum NetcodeStudy implements NamedEnumOption {
    INPUT_DELAY("Input delay", "Input delay against rollbacks", "Input delay"),
    CHANNELS("Two channels", "Two channels: late frames against bytes", "Policy"),
    RECONNECT("Reconnecting", "Reconnecting by replay or by snapshot", "Rejoin"),
    SAVING("Saving", "Three ways to save", "Saving"),
    TICKS("Staggered ticks", "Staggered against unstaggered ticks", "Far minions think"),
    PREDICTION("Prediction", "Adaptive against fixed prediction", "Prediction");

    private static final int MANY_MINIONS = 60;
    private static final int AFTER_RECONNECT_SECONDS = 60;

    private record Variant(String name, Consumer<LabMatchSettings.Builder> change) {}

    public final String shortTitle;
    public final String title;

    /** What the rows differ in. */
    public final String setting;

    NetcodeStudy(String shortTitle, String title, String setting) {
        this.shortTitle = shortTitle;
        this.title = title;
        this.setting = setting;
    }

    /** Settings under which the study shows a difference. */
    public LabMatchSettings suggested() {
        return LabMatchSettings.DEFAULT.with(match -> {
            match.frames = 3600;
            switch (this) {
                case TICKS -> match.minions = MANY_MINIONS;
                case CHANNELS -> match.network = NetworkProfile.named("flaky");
                case PREDICTION -> match.network = NetworkProfile.named("mixed");
                default -> {}
            }
        });
    }

    /** Plays the match once for each row, without logs, changing only the setting under study. */
    public Result run(LabMatchSettings base, LabProgressListener progress) throws UserException {
        List<NetcodeStudyFigure> figures = figures();
        List<Variant> variants = variants(base.netcode().ringSize() - 2).toList();
        boolean timed = figures.stream().anyMatch(NetcodeStudyFigure::measured);
        List<LabMatchSettings> matches = new ArrayList<>();
        for (Variant variant : variants) {
            matches.add(base.withUserChanges(variant.change.andThen(match -> match.measured = timed)));
        }
        // A timed study is played twice, and the first round only warms up the JIT compiler.
        int total = (timed ? 2 : 1) * matches.size();
        Result.Row[] rows = new Result.Row[matches.size()];
        for (int played = 0; played < total; played++) {
            int row = played % rows.length;
            int done = played;
            LabMatchResult result =
                    LabMatchRunner.play(matches.get(row), part -> progress.report((done + part) / total));
            List<Double> values = figures.stream()
                    .map(figure -> figure.formula.applyAsDouble(result))
                    .toList();
            rows[row] = new Result.Row(variants.get(row).name, values);
        }
        String played = base.players() + " players, " + base.network().name() + " network, seed " + base.seed() + ". ";
        return new Result(this, figures, List.of(rows), played + note(base));
    }

    private List<NetcodeStudyFigure> figures() {
        return switch (this) {
            case INPUT_DELAY -> List.of(DELAY, ROLLBACKS, DEPTH, RESIMULATED);
            case CHANNELS -> List.of(LATE_FRAMES, LATE_INPUTS, WIFI, MOBILE);
            case RECONNECT -> List.of(REJOIN_TIME, REJOIN_BYTES, CAUGHT_UP, CATCH_UP_COST);
            case SAVING -> List.of(SNAPSHOT, SAVE, RESTORE, LIVE);
            case TICKS -> List.of(MEAN_COST, MEDIAN_COST, P95_COST, WORST_COST, SPIKES);
            case PREDICTION -> List.of(LATE_INPUTS, LEAST_AHEAD, MOST_AHEAD, RESIMULATED);
        };
    }

    private String note(LabMatchSettings base) {
        return switch (this) {
            case INPUT_DELAY -> "Rates are for one client.";
            case CHANNELS ->
                "A late frame arrives over " + NetcodeCounters.LATE_MICROS / 1000
                        + " ms after its deadline. Bytes are for one client, both ways, without UDP's own headers.";
            case RECONNECT ->
                "From logging in to playing again, at up to " + base.netcode().catchUpCap() + " frames an update.";
            case SAVING -> "Means over every save and restore of the match.";
            case TICKS ->
                "The modelled cost of a frame, with up to " + base.minions()
                        + " minions a team. A spike is twice the median.";
            case PREDICTION -> "Ahead is how far a client runs past its confirmed frame, on average.";
        };
    }

    private Stream<Variant> variants(int maxFrames) {
        return switch (this) {
            case INPUT_DELAY ->
                Stream.of(0, 1, 2, 3, 4, 6, 8)
                        .filter(frames -> frames <= maxFrames)
                        .map(frames -> new Variant(count(frames, "frame"), match -> match.inputDelay = frames));
            case CHANNELS ->
                Stream.of(ChannelPolicy.values()).map(way -> new Variant(way.id(), match -> match.channels = way));
            case RECONNECT ->
                Stream.of(10, 20).flatMap(minutes -> Stream.of(Rejoin.values()).map(way -> rejoining(way, minutes)));
            case SAVING -> Stream.of(Saving.values()).map(way -> new Variant(way.id(), match -> match.saving = way));
            case TICKS ->
                Stream.of(
                        new Variant("all at once", match -> match.staggered = false),
                        new Variant("staggered", match -> match.staggered = true));
            case PREDICTION ->
                Stream.of(NetcodeSettings.ADAPTIVE, 2, 4, 6, 8)
                        .filter(frames -> frames <= maxFrames)
                        .map(frames -> new Variant(
                                NetcodeSettings.predictionName(frames), match -> match.fixedPrediction = frames));
        };
    }

    private static Variant rejoining(Rejoin way, int minutes) {
        return new Variant(way.id() + " at " + minutes + " min", match -> {
            int frame = 60 * minutes * match.tickRate;
            match.rejoin = way;
            match.frames = frame + AFTER_RECONNECT_SECONDS * match.tickRate;
            match.outages = List.of(new NetworkOutage(0, frame, LabMatchSettings.DROP_MILLIS));
        });
    }

    /**
     * The result of a study, for a table or a chart.
     *
     * @param note what was played, and how to read the figures
     */
    public record Result(NetcodeStudy study, List<NetcodeStudyFigure> columns, List<Row> rows, String note) {
        /** One setting, with a value for each column. */
        public record Row(String name, List<Double> values) {}

        /** The table as text, with the headings in its first row. */
        public List<List<String>> cells(
                Function<NetcodeStudyFigure, String> heading, BiFunction<NetcodeStudyFigure, Double, String> cell) {
            List<List<String>> table = new ArrayList<>();
            table.add(Stream.concat(Stream.of(study.setting), columns.stream().map(heading))
                    .toList());
            for (Row row : rows) {
                Stream<String> values = IntStream.range(0, columns.size())
                        .mapToObj(at -> cell.apply(columns.get(at), row.values.get(at)));
                table.add(Stream.concat(Stream.of(row.name), values).toList());
            }
            return table;
        }
    }
}
