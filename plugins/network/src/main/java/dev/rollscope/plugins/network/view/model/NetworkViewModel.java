package dev.rollscope.plugins.network.view.model;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.network.packets.RollbackBurst;
import dev.rollscope.plugins.network.replication.ReplicationFault;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the panels of the perspective share, beside the match's own state. */
public final class NetworkViewModel {
    public enum Page {
        PACKETS,
        ATTRIBUTES
    }

    private static final String PAGE = "network.page";
    private static final String ATTRIBUTE = "network.attribute";
    private static final double SHOWN_FRAMES = 140;

    public final View.Context context;
    public final MatchState match;
    public final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.PACKETS);
    public final ObjectProperty<Optional<NetworkAnalysis>> analysis = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<Optional<ReplicationHistory>> history = new SimpleObjectProperty<>(Optional.empty());

    private final LatestTaskRunner<Optional<ReplicationHistory>> histories;
    private final List<IntConsumer> revealers = new ArrayList<>();
    private String chosen;
    private boolean pageChosen;
    private OptionalInt toReveal = OptionalInt.empty();

    public NetworkViewModel(View.Context context) {
        this.context = context;
        match = context.state();
        chosen = match.settings().getOrDefault(ATTRIBUTE, "");
        pageChosen = match.settings().containsKey(PAGE);
        page.set(Page.ATTRIBUTES.name().equals(match.settings().get(PAGE)) ? Page.ATTRIBUTES : Page.PACKETS);
        page.subscribe((_, now) -> {
            pageChosen = true;
            match.settings().put(PAGE, now.name());
        });
        histories = new LatestTaskRunner<>(match.background(), told -> {
            history.set(told);
            toReveal.ifPresent(this::reveal);
            toReveal = OptionalInt.empty();
        });
        LatestTaskRunner<NetworkAnalysis> surveys = new LatestTaskRunner<>(match.background(), this::accept);
        match.document().subscribe(document -> surveys.submit(() -> new NetworkAnalysis(document)));
        match.selected().subscribe((_, _) -> followSelection());
    }

    private void accept(NetworkAnalysis next) {
        boolean first = analysis.get().isEmpty();
        analysis.set(Optional.of(next));
        if (first) {
            followSelection();
        }
        List<ReplicationFault> faults = next.replication.faults();
        // As Debug opens on a desync, this opens on the first fault, unless the user is already somewhere.
        if (!pageChosen && next.document.analysis().complete() && !faults.isEmpty()) {
            page.set(Page.ATTRIBUTES);
            if (!match.isSteered() && next.document.analysis().divergence().isEmpty()) {
                show(faults.getFirst());
            }
        }
        loadHistory();
    }

    /** A finding that is clicked in another view selects its attribute. */
    private void followSelection() {
        match.selected()
                .get()
                .map(AttributePath::toString)
                .filter(path -> !path.equals(chosen)
                        && analysis.get()
                                .flatMap(shown -> shown.replication.attribute(path))
                                .isPresent())
                .ifPresent(this::choose);
    }

    public void choose(String path) {
        chosen = path;
        match.settings().put(ATTRIBUTE, path);
        page.set(Page.ATTRIBUTES);
        loadHistory();
    }

    private void loadHistory() {
        String path = chosen;
        analysis.get()
                .ifPresent(shown -> histories.submit(() -> shown.replication
                        .attribute(path)
                        .or(() -> shown.replication.faults().stream()
                                .map(ReplicationFault::attribute)
                                .findFirst())
                        .or(() -> shown.replication.attributes().stream()
                                .max(Comparator.comparingInt(
                                        attribute -> attribute.updates().size())))
                        .map(attribute -> ReplicationHistory.of(shown, attribute))));
    }

    public void show(ReplicationFault fault) {
        toReveal = fault.first().to().peer();
        choose(fault.attribute().path());
        toReveal.ifPresent(match::focusPeer);
        match.goTo(fault.frame());
        match.show(FrameViewport.around(fault.frame(), SHOWN_FRAMES));
    }

    public void show(RollbackBurst burst) {
        page.set(Page.PACKETS);
        if (burst.peer() < match.document().get().tracks().size()
                && burst.worstPass()
                        < match.document()
                                .get()
                                .match()
                                .peers()
                                .get(burst.peer())
                                .passes()
                                .size()) {
            match.goToPass(burst.peer(), burst.worstPass());
        }
        FrameRange frames = burst.packetFrames();
        match.range().set(Optional.of(frames));
        match.show(FrameViewport.around(
                (frames.first() + frames.last()) / 2, Math.max(SHOWN_FRAMES, 2.0 * frames.length())));
        reveal(burst.peer());
    }

    /** Scrolls the timelines to a peer. */
    public void reveal(int peer) {
        revealers.forEach(revealer -> revealer.accept(peer));
    }

    public void onReveal(IntConsumer revealer) {
        revealers.add(revealer);
    }

    public void onAnalysis(Consumer<NetworkAnalysis> shower) {
        analysis.subscribe(shown -> shown.ifPresent(shower));
    }
}
