package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.Profiles;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.model.Curves;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Keeps the figures up with the document, the selected range and the chosen peer. */
final class Dashboard {
    static final String PEER_SETTING = "performance.peer";

    private final MatchState state;
    private final ObjectProperty<Optional<Selection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final Latest<Curves> reading;
    private final Latest<Selection> selecting;
    private Optional<Curves> curves = Optional.empty();
    private String selectedName = "";

    Dashboard(MatchState state) {
        this.state = state;
        selecting = new Latest<>(state.background(), next -> selection.set(Optional.of(next)));
        reading = new Latest<>(state.background(), next -> {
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

    private void read(Document document) {
        Profiles earlier = curves.map(Curves::profiles).orElse(null);
        reading.submit(() ->
                new Curves(Profiles.of(document.match(), earlier, state.background()::checkOpen), document.frames()));
    }

    private void select() {
        String peer = peerName();
        Optional<FrameRange> range = state.range().get();
        selectedName = peer;
        curves.ifPresent(ready -> selecting.submit(() -> Selection.of(ready, peer, range)));
    }

    private String peerName() {
        return state.settings().getOrDefault(PEER_SETTING, "");
    }

    /** Empty until the first figures are there. */
    ObservableValue<Optional<Selection>> selection() {
        return selection;
    }
}
