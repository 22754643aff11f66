package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The state of the Performance perspective. It keeps the figures up to date with the match, range, peer and budget. */
public final class PerformanceViewModel {
    private static final String PEER_SETTING = "performance.peer";

    public final MatchState state;
    public final ActivePerformanceBudget budget;

    /** The tile that was clicked last. Its charts come first. */
    public final ObjectProperty<PerformanceTileKind> picked =
            new SimpleObjectProperty<>(PerformanceTileKind.FRAME_COST);

    private final ObjectProperty<Optional<SelectedRangeStatistics>> selection =
            new SimpleObjectProperty<>(Optional.empty());
    private final LatestTaskRunner<MatchPerformanceSeries> reading;
    private final LatestTaskRunner<SelectedRangeStatistics> selecting;
    private Optional<MatchPerformanceSeries> series = Optional.empty();
    private String selectedPeer = "";

    public PerformanceViewModel(MatchState state) {
        this.state = state;
        budget = new ActivePerformanceBudget(state);
        selecting = new LatestTaskRunner<>(state.background(), this::show);
        reading = new LatestTaskRunner<>(state.background(), next -> {
            series = Optional.of(next);
            select();
        });
        state.document().subscribe(this::read);
        state.range().subscribe(_ -> select());
        state.settings().subscribe(() -> {
            if (!peerSetting().equals(selectedPeer)) {
                select();
            }
        });
        budget.limits().subscribe(_ -> selection().ifPresent(this::show));
    }

    private void read(MatchTimelineData document) {
        MatchPerformanceSamples earlier =
                series.map(MatchPerformanceSeries::profiles).orElse(null);
        reading.submit(() -> new MatchPerformanceSeries(
                MatchPerformanceSamples.of(document.match(), earlier, state.background()::checkOpen),
                document.frames()));
    }

    private void select() {
        String peer = peerSetting();
        Optional<FrameRange> range = state.range().get();
        selectedPeer = peer;
        series.ifPresent(ready -> selecting.submit(() -> SelectedRangeStatistics.of(ready, peer, range)));
    }

    private void show(SelectedRangeStatistics next) {
        selection.set(Optional.of(next.under(budget.limits().getValue())));
    }

    private String peerSetting() {
        return state.settings().getOrDefault(PEER_SETTING, "");
    }

    /** Shows one peer's figures or, for an empty name, the worst of all peers. */
    public void choosePeer(String name) {
        state.settings().compute(PEER_SETTING, (_, _) -> name.isEmpty() ? null : name);
    }

    /** Empty until the first figures are ready. */
    public Optional<SelectedRangeStatistics> selection() {
        return selection.get();
    }

    public void onSelection(Consumer<SelectedRangeStatistics> listener) {
        selection.subscribe(shown -> shown.ifPresent(listener));
    }

    /** Moves the cursor to a frame's first pass, which is the pass that the charts show. */
    public static void goTo(MatchState state, int peer, long frame) {
        int[] passes = state.document().get().match().peers().get(peer).index().rowsOf(frame);
        if (passes.length > 0) {
            state.goToPass(peer, passes[0]);
        }
    }
}
