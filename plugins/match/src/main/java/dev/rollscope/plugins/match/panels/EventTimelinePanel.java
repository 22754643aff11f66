package dev.rollscope.plugins.match.panels;

import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.track.HintTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackSource;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
            tracks.add(new UserNotesTrack(List.copyOf(model.state().notes())));
        }
        if (!events.scan().events().isEmpty() || !events.scan().isComplete()) {
            events.lanes()
                    .forEach(playerLane ->
                            tracks.add(new PlayerEventTrack(model, playerLane, track -> pressed = Optional.of(track))));
        } else {
            tracks.add(new HintTrack("Events", "None were found. " + events.advice()));
        }
        if (!events.scan().corrections().isEmpty()) {
            tracks.add(new PositionCorrectionTrack(events.scan()));
        }

        return tracks;
    }
}
