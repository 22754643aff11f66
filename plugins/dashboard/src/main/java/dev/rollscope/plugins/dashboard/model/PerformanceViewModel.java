package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.MatchProfile;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.state.MatchState;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Keeps the figures up with the document, the selected range and the chosen peer. */
public final class PerformanceViewModel {
    public static final String PEER_SETTING = "performance.peer";

    private final MatchState state;
    private final ObjectProperty<Optional<SelectedMetrics>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final LatestTaskRunner<MatchMetricSeries> reading;
    private final LatestTaskRunner<SelectedMetrics> selecting;
    private Optional<MatchMetricSeries> curves = Optional.empty();
    private String selectedName = "";

    public PerformanceViewModel(MatchState state) {
        this.state = state;
        selecting = new LatestTaskRunner<>(state.background(), next -> selection.set(Optional.of(next)));
        reading = new LatestTaskRunner<>(state.background(), next -> {
            curves = Optional.of(next);
            select();
        });
        state.document().subscribe(this::read);
        state.range().subscribe(_ -> select());
        state.settings().subscribe(() -> {
            if (!peerName().equals(selectedName)) {
                select();
            }
        });
    }

    private void read(MatchDocument document) {
        MatchProfile earlier = curves.map(MatchMetricSeries::profiles).orElse(null);
        reading.submit(() -> new MatchMetricSeries(
                MatchProfile.of(document.match(), earlier, state.background()::checkOpen), document.frames()));
    }

    private void select() {
        String peer = peerName();
        Optional<FrameRange> range = state.range().get();
        selectedName = peer;
        curves.ifPresent(ready -> selecting.submit(() -> SelectedMetrics.of(ready, peer, range)));
    }

    private String peerName() {
        return state.settings().getOrDefault(PEER_SETTING, "");
    }

    /** Empty until the first figures are there. */
    public ObservableValue<Optional<SelectedMetrics>> selection() {
        return selection;
    }
}
