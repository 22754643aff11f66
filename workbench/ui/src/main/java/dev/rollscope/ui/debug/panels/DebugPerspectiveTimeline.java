package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.FrameAgreementIndex;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.WindowPlugins;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.DebugTrackPlugin;
import dev.rollscope.ui.state.AttributePlotLoader;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.debug.AgreementTrack;
import dev.rollscope.ui.timeline.debug.AttributeTraceTrack;
import dev.rollscope.ui.timeline.debug.PeerRollbackTrack;
import dev.rollscope.ui.track.NoDataPlaceholderTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.widget.PanelCard;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.paint.Color;
import javafx.util.Subscription;

/** The Debug timeline: the built-in tracks, and then those of each {@link DebugTrackPlugin}. */
public final class DebugPerspectiveTimeline implements DebugPanelPlugin {

    private record Tracks(TimelineTrackProvider builtIn, Map<DebugTrackPlugin, List<TimelineTrack>> added)
            implements TimelineTrackProvider {

        @Override
        public List<TimelineTrack> fixed() {
            return builtIn.fixed();
        }

        @Override
        public List<TimelineTrack> scrolling() {
            var ofPlugins = added.values().stream().flatMap(List::stream);
            return Stream.concat(builtIn.scrolling().stream(), ofPlugins).toList();
        }
    }

    @Override
    public Placement placement() {
        return new Placement(Row.UPPER, 20, 81.5);
    }

    @Override
    public PanelCard create(View.Context context) {
        Tracks tracks = new Tracks(new BuiltInDebugTracks(context.state()), new LinkedHashMap<>());
        TimelinePane timeline = new TimelinePane(context, tracks);
        WindowPlugins plugins = context.plugins();
        for (DebugTrackPlugin source :
                plugins.load(DebugTrackPlugin.class, each -> each.getClass().getName())) {
            Consumer<List<TimelineTrack>> show = added -> {
                tracks.added.put(
                        source,
                        added.stream().map(track -> guarded(track, plugins)).toList());
                timeline.arrange();
            };
            plugins.call(() -> source.create(context).subscribe(show), _ -> Subscription.EMPTY);
        }
        return timeline.inCard("Timeline", ChartLegend.of(context.palette(), 560, BuiltInDebugTracks::legend));
    }

    /** A track is called in the middle of layout and painting. Once it has thrown, a hint takes its place. */
    private static TimelineTrack guarded(TimelineTrack track, WindowPlugins plugins) {
        AtomicReference<TimelineTrack> target = new AtomicReference<>(track);
        InvocationHandler guard = (_, method, arguments) -> {
            try {
                return method.invoke(target.get(), arguments);
            } catch (InvocationTargetException e) {
                target.set(new NoDataPlaceholderTrack(
                        "Failed", track.getClass().getName() + " failed: " + e.getTargetException()));
                Platform.runLater(() -> plugins.fail(e.getTargetException()));
                return method.invoke(target.get(), arguments);
            }
        };
        return (TimelineTrack) Proxy.newProxyInstance(
                TimelineTrack.class.getClassLoader(), new Class<?>[] {TimelineTrack.class}, guard);
    }

    /** The built-in tracks of Debug's timeline: how states, hashes and inputs compared, then the peers and the traces. */
    private record BuiltInDebugTracks(MatchState state) implements TimelineTrackProvider {
        /** With more peers than this the traces come first, so that they are not scrolled out of sight. */
        private static final int PEERS_ABOVE_TRACES = 3;

        static Map<String, DoubleConsumer> legend(CanvasPen pen) {
            Color muted = pen.palette().muted();
            Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
            for (FrameAgreement each :
                    List.of(FrameAgreement.AGREES, FrameAgreement.DIFFERS, FrameAgreement.UNSETTLED)) {
                keys.put(each.label(), x -> AgreementTrack.cell(pen, each, x, 4, 9, 12));
            }
            keys.put("not logged", x -> AgreementTrack.cell(pen, FrameAgreement.NOT_LOGGED, x, 4, 9, 12));
            keys.put("rollback", x -> pen.rollbackBox(x, 5, 9, 10));
            keys.put("frames ahead", x -> {
                pen.fill(muted, x, 12, 5, 1);
                pen.fill(muted, x + 4, 7, 1, 5);
                pen.fill(muted, x + 4, 7, 5, 1);
            });
            keys.put(
                    "mispredicted",
                    x -> IntStream.range(0, 3).forEach(i -> pen.fill(muted, x + 4 * i, 12 - 2.0 * i, 2, 2)));
            return keys;
        }

        @Override
        public List<TimelineTrack> fixed() {
            MatchTimelineData document = state.document().get();
            boolean inferred = document.match().peers().stream()
                    .anyMatch(peer -> peer.recording().infers(Feature.HASHES));
            return List.of(
                    strip(document, "State", state.spread().result().get().states(), Feature.STATES),
                    strip(document, inferred ? "Hash, inferred" : "Game's hash", document.hashes(), Feature.HASHES),
                    strip(document, "Real inputs", document.inputs(), Feature.INPUTS));
        }

        private static TimelineTrack strip(
                MatchTimelineData document, String title, FrameAgreementIndex strip, Feature feature) {
            boolean logged = document.match().anyHolds(feature)
                    || (feature == Feature.INPUTS && document.match().anyHolds(Feature.ARRIVALS));
            String lacking =
                    feature == Feature.INPUTS && !document.match().inputLogs().isEmpty()
                            ? "All inputs come from one log, so there is nothing to compare. The state diff lists them."
                            : "Not logged. " + document.adviceFor(feature);
            return new AgreementTrack(title, strip, logged ? Optional.empty() : Optional.of(lacking));
        }

        @Override
        public List<TimelineTrack> scrolling() {
            MatchTimelineData document = state.document().get();
            AttributePlotLoader traces = state.traces();
            List<TimelineTrack> tracks = new ArrayList<>();
            for (AttributePath path : traces.shown()) {
                Optional<AttributePlotData> plot =
                        Optional.ofNullable(traces.plots().get(path));
                tracks.add(new AttributeTraceTrack(path, plot, traces.pins().contains(path)));
            }
            if (tracks.isEmpty() && document.match().anyHolds(Feature.STATES)) {
                tracks.add(new NoDataPlaceholderTrack(
                        "Traces", "Click an attribute to see its history here, and double-click to pin it."));
            }
            int peers = document.tracks().size();
            int first = peers > PEERS_ABOVE_TRACES ? tracks.size() : 0;
            for (int peer = 0; peer < peers; peer++) {
                tracks.add(first + peer, new PeerRollbackTrack(document, peer, true));
            }
            return tracks;
        }
    }
}
