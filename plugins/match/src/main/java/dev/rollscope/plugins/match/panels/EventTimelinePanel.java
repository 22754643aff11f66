package dev.rollscope.plugins.match.panels;

import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.HintTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackSource;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;

/** The timeline of this perspective: notes, a lane of events for each player, and the jumps. */
public final class EventTimelinePanel implements TrackSource {
    private final MatchViewModel model;
    private Optional<PlayerEventTrack> pressed = Optional.empty();

    public EventTimelinePanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        TimelinePane timeline = new TimelinePane(model.context(), this);
        Stream.of(model.events(), model.names(), model.selection())
                .forEach(trigger -> trigger.subscribe(_ -> timeline.arrange()));
        model.selection()
                .subscribe(incident -> timeline.scrollTo(track -> track instanceof PlayerEventTrack lane
                        && incident.filter(lane::holds).isPresent()));
        timeline.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> pressed = Optional.empty());
        timeline.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isStillSincePress() && !event.isShiftDown()) {
                pressed.flatMap(track -> track.momentAt(event.getX(), event.getY()))
                        .ifPresent(model::select);
            }
        });
        Node legend = ChartLegend.of(model.context().palette(), 430, PlayerEventTrack::legend);
        return timeline.inCard("Lanes", legend);
    }

    @Override
    public List<TimelineTrack> scrolling() {
        FilteredEventList events = model.events().get();
        List<TimelineTrack> tracks = new ArrayList<>();
        if (!model.state().notes().isEmpty()) {
            tracks.add(new NotesTrack(List.copyOf(model.state().notes())));
        }
        if (!events.scan().events().isEmpty() || !events.scan().isComplete()) {
            events.lanes()
                    .forEach(playerLane ->
                            tracks.add(new PlayerEventTrack(model, playerLane, track -> pressed = Optional.of(track))));
        } else {
            tracks.add(new HintTrack("Events", "None were found. " + events.advice()));
        }
        if (!events.scan().corrections().isEmpty()) {
            tracks.add(new CorrectionTrack(events.scan()));
        }

        return tracks;
    }

    /** The notes, each from its first frame on. */
    private record NotesTrack(List<FrameRangeNote> notes) implements TimelineTrack {
        @Override
        public double minHeight() {
            return 22;
        }

        @Override
        public void paint(TrackLane lane) {
            FrameAxis axis = lane.axis();
            List<FrameRangeNote> shown = touching(axis.view().frames());
            for (int index = 0; index < shown.size(); index++) {
                FrameRangeNote note = shown.get(index);
                double left = axis.clampedX(note.frames().first());
                double width = Math.max(2, axis.clampedX(note.frames().last() + 1) - left);
                double next = index + 1 < shown.size()
                        ? axis.x(shown.get(index + 1).frames().first())
                        : axis.right();
                lane.pen().fill(lane.palette().tint(lane.palette().accent(), 0.25), left, lane.top() + 3, width, 17);
                lane.pen().fill(lane.palette().accent(), left, lane.top() + 3, 2, 17);
                if (next - left > 30) {
                    String text = TextFitter.elideEnd(note.text(), UiFonts.SMALL, next - left - 10);
                    lane.pen().text(text, UiFonts.SMALL, lane.palette().text(), left + 6, lane.top() + 11);
                }
            }
        }

        private List<FrameRangeNote> touching(FrameRange frames) {
            return notes.stream()
                    .filter(note -> note.overlaps(frames))
                    .sorted(Comparator.comparingLong(note -> note.frames().first()))
                    .toList();
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {
            lane.label("Notes", UiFonts.TEXT, lane.palette().muted(), lane.top() + 11);
        }

        @Override
        public List<String> describe(FrameRange frames) {
            return touching(frames).stream().map(FrameRangeNote::text).toList();
        }
    }

    /** How far the furthest thing jumped on the viewer's screen at each rewind. */
    private record CorrectionTrack(EventScanResult scan) implements TimelineTrack {
        @Override
        public double minHeight() {
            return 24;
        }

        @Override
        public double maxHeight() {
            return 64;
        }

        @Override
        public void paint(TrackLane lane) {
            lane.grid();
            double furthest = scan.corrections().getFirst().distance();
            lane.axis().columns((x, width, first, last) -> {
                double jump = scan.jumps().max(first, last);
                if (jump > 0) {
                    // By the root, or one respawn would flatten all the others.
                    double height = Math.max(1, (lane.height() - 6) * Math.sqrt(jump / furthest));
                    double bar = Math.clamp(width - 1, 1, 5);
                    lane.pen()
                            .fill(
                                    lane.palette().warning(),
                                    x + (width - bar) / 2,
                                    lane.bottom() - 1 - height,
                                    bar,
                                    height);
                }
            });
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {
            lane.label("Corrections", UiFonts.TEXT, lane.palette().muted(), lane.top() + lane.height() / 2);
        }

        @Override
        public List<String> describe(FrameRange frames) {
            double jump = scan.jumps().max(frames.first(), frames.last());
            return jump > 0 ? List.of("a jump of " + EventExplainer.distance(jump) + " units") : List.of();
        }

        @Override
        public Map<String, LongFunction<String>> csvColumns() {
            return Map.of(
                    "correction",
                    frame -> scan.jumps().at(frame) > 0
                            ? Double.toString(scan.jumps().at(frame))
                            : "");
        }
    }
}
