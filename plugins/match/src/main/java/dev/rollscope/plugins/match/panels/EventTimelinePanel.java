package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.NoDataPlaceholderTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;

/** The Match timeline: the notes, a track of events for each player, and the position corrections. */
public final class EventTimelinePanel implements TimelineTrackProvider {
    private final MatchViewModel model;
    private Optional<PlayerEventTrack> pressed = Optional.empty();

    public EventTimelinePanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card(View.Context context) {
        TimelinePane timeline = new TimelinePane(context, this);
        MatchViewModel.onChange(timeline::arrange, model.events(), model.names(), model.selection());
        model.selection()
                .subscribe(incident -> timeline.scrollTo(track -> track instanceof PlayerEventTrack lane
                        && incident.filter(lane::holds).isPresent()));
        timeline.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> pressed = Optional.empty());
        timeline.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isStillSincePress() && !event.isShiftDown()) {
                pressed.flatMap(track -> track.eventAt(event.getX(), event.getY()))
                        .ifPresent(model::select);
            }
        });
        Node legend = ChartLegend.of(context.palette(), 430, PlayerEventTrack::legend);
        return timeline.inCard("Timeline", legend);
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
                    .forEach(lane ->
                            tracks.add(new PlayerEventTrack(model, lane, track -> pressed = Optional.of(track))));
        } else {
            tracks.add(new NoDataPlaceholderTrack("Events", "None were found. " + events.advice()));
        }
        if (!events.scan().corrections().isEmpty()) {
            tracks.add(new CorrectionTrack(events.scan()));
        }

        return tracks;
    }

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

    /** The largest position correction of each rollback. */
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
                    // The square root keeps one respawn from flattening all the other bars.
                    double height = Math.max(1, (lane.height() - 6) * Math.sqrt(jump / furthest));
                    double bar = Math.clamp(width - 1, 1, 5);
                    double top = lane.bottom() - 1 - height;
                    lane.pen().fill(lane.palette().warning(), x + (width - bar) / 2, top, bar, height);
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
            FrameSeries jumps = scan.jumps();
            return Map.of("correction", frame -> jumps.at(frame) > 0 ? Double.toString(jumps.at(frame)) : "");
        }
    }
}
