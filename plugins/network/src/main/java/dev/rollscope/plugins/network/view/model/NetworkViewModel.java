package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.network.packets.RollbackBurst;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The state that the panels of the Network perspective share: the page, the analysis and the chosen attribute. */
public final class NetworkViewModel {
    public enum Page {
        PACKETS,
        ATTRIBUTES
    }

    private static final String PAGE = "network.page";
    private static final String ATTRIBUTE = "network.attribute";
    private static final double SHOWN_FRAMES = 140;

    public final MatchState match;
    public final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.PACKETS);
    public final ObjectProperty<Optional<NetworkAnalysis>> analysis = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<Optional<ReplicationHistory>> history = new SimpleObjectProperty<>(Optional.empty());

    private final LatestTaskRunner<Optional<ReplicationHistory>> histories;
    private final List<IntConsumer> revealers = new ArrayList<>();
    private String chosen;
    private boolean pageChosen;
    private OptionalInt toReveal = OptionalInt.empty();

    public NetworkViewModel(MatchState match) {
        this.match = match;
        chosen = match.settings().getOrDefault(ATTRIBUTE, "");
        pageChosen = match.settings().containsKey(PAGE);
        page.set(Page.ATTRIBUTES.name().equals(match.settings().get(PAGE)) ? Page.ATTRIBUTES : Page.PACKETS);
        page.subscribe((_, now) -> {
            pageChosen = true;
            match.settings().put(PAGE, now.name());
        });
        histories = new LatestTaskRunner<>(match.background(), loaded -> {
            history.set(loaded);
            toReveal.ifPresent(this::reveal);
            toReveal = OptionalInt.empty();
        });
        LatestTaskRunner<NetworkAnalysis> analyses = new LatestTaskRunner<>(match.background(), this::accept);
        match.document().subscribe(document -> analyses.submit(() -> new NetworkAnalysis(document)));
        match.selected().subscribe((_, _) -> followSelection());
    }

    private void accept(NetworkAnalysis next) {
        boolean first = analysis.get().isEmpty();
        analysis.set(Optional.of(next));
        if (first) {
            followSelection();
        }
        List<FailedReplicationUpdates> faults = next.replication.faults();
        // Open on the first fault, as Debug opens on a desync, unless the user has already chosen a place.
        if (!pageChosen && next.document.analysis().complete() && !faults.isEmpty()) {
            page.set(Page.ATTRIBUTES);
            if (!match.isSteered() && next.document.analysis().divergence().isEmpty()) {
                show(faults.getFirst());
            }
        }
        loadHistory();
    }

    /** Follows an attribute that is selected elsewhere, as by a click on a finding in Debug. */
    private void followSelection() {
        Optional<String> path = match.selected().get().map(AttributePath::toString);
        path.filter(each -> !each.equals(chosen))
                .flatMap(each -> analysis.get().flatMap(shown -> shown.replication.attribute(each)))
                .ifPresent(attribute -> choose(attribute.path()));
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
                        .attributeOrDefault(path)
                        .map(attribute -> ReplicationHistory.of(shown, attribute))));
    }

    public void show(FailedReplicationUpdates fault) {
        toReveal = fault.first().to().peer();
        choose(fault.attribute().path());
        toReveal.ifPresent(match::focusPeer);
        match.goTo(fault.frame());
        match.show(FrameViewport.around(fault.frame(), SHOWN_FRAMES));
    }

    public void show(RollbackBurst burst) {
        page.set(Page.PACKETS);
        List<Peer> peers = match.document().get().match().peers();
        // While logs grow, the burst may be from another reading than the document.
        if (burst.peer() < peers.size()
                && burst.worstPass() < peers.get(burst.peer()).passes().size()) {
            match.goToPass(burst.peer(), burst.worstPass());
        }
        FrameRange frames = burst.packetFrames();
        match.range().set(Optional.of(frames));
        match.show(FrameViewport.around(
                (frames.first() + frames.last()) / 2, Math.max(SHOWN_FRAMES, 2.0 * frames.length())));
        reveal(burst.peer());
    }

    public void goToPeer(int peer) {
        match.focusPeer(peer);
        reveal(peer);
    }

    /** Scrolls the timelines to a peer. */
    private void reveal(int peer) {
        revealers.forEach(revealer -> revealer.accept(peer));
    }

    public void onReveal(IntConsumer revealer) {
        revealers.add(revealer);
    }

    public void onAnalysis(Consumer<NetworkAnalysis> listener) {
        analysis.subscribe(shown -> shown.ifPresent(listener));
    }
}
