package dev.rollscope.ui.debug.panels;

import dev.rollscope.ui.View;
import dev.rollscope.ui.WindowPlugins;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.DebugTrackPlugin;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.debug.BuiltInDebugTracks;
import dev.rollscope.ui.track.NoDataPlaceholderTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.widget.PanelCard;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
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
            return Stream.concat(
                            builtIn.scrolling().stream(),
                            added.values().stream().flatMap(List::stream))
                    .toList();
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
}
