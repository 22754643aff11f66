package dev.rollscope.match.view;

import dev.rollscope.match.story.Listing;
import dev.rollscope.ui.timeline.HintTrack;
import dev.rollscope.ui.timeline.Timeline;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.timeline.TrackSource;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Legend;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;

/** The timeline of this perspective: notes, a lane of events for each player, and the jumps. */
final class LanesPanel implements TrackSource {
    private final Screening screening;
    private Optional<EventTrack> pressed = Optional.empty();

    LanesPanel(Screening screening) {
        this.screening = screening;
    }

    Card card() {
        Timeline timeline = new Timeline(screening.context(), this);
        Stream.of(screening.listing(), screening.names(), screening.incident())
                .forEach(trigger -> trigger.subscribe(_ -> timeline.arrange()));
        screening
                .incident()
                .subscribe(incident -> timeline.scrollTo(track -> track instanceof EventTrack lane
                        && incident.filter(lane::holds).isPresent()));
        timeline.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> pressed = Optional.empty());
        timeline.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isStillSincePress() && !event.isShiftDown()) {
                pressed.flatMap(track -> track.momentAt(event.getX(), event.getY()))
                        .ifPresent(screening::pick);
            }
        });
        Node legend = Legend.of(screening.context().palette(), 430, EventTrack::legend);
        return TimelinePanel.around(timeline, "Lanes", legend, screening.context());
    }

    @Override
    public List<Track> scrolling() {
        Listing listing = screening.listing().get();
        List<Track> tracks = new ArrayList<>();
        if (!screening.state().notes().isEmpty()) {
            tracks.add(new NoteTrack(List.copyOf(screening.state().notes())));
        }
        if (!listing.story().moments().isEmpty() || !listing.story().isWhole()) {
            listing.lanes()
                    .forEach(row -> tracks.add(new EventTrack(screening, row, track -> pressed = Optional.of(track))));
        } else {
            tracks.add(new HintTrack("Events", "None were found. " + listing.advice()));
        }
        if (!listing.story().corrections().isEmpty()) {
            tracks.add(new JumpTrack(listing.story()));
        }

        return tracks;
    }
}
