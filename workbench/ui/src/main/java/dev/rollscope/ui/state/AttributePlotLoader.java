package dev.rollscope.ui.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;

/** Reads the plots of the pinned attributes and of the selected one: first the frames in view, then the whole match. */
public final class AttributePlotLoader {
    private static final long FIRST_READ_FRAMES = 600;

    private final MatchState state;
    private final ObservableList<AttributePath> pins = FXCollections.observableArrayList();
    private final ObservableList<AttributePath> shown = FXCollections.observableArrayList();
    private final ObservableMap<AttributePath, AttributePlotData> plots = FXCollections.observableHashMap();
    private final Set<AttributePath> whole = new HashSet<>();
    private final Map<AttributePath, BackgroundJob> jobs = new HashMap<>();

    AttributePlotLoader(MatchState state) {
        this.state = state;
        pins.subscribe(this::reconcile);
        state.selected().subscribe((_, _) -> reconcile());
        state.document().subscribe((_, _) -> shown.forEach(this::read));
    }

    public ObservableList<AttributePath> pins() {
        return pins;
    }

    /** The pins, then the selected attribute if it is not one of them. */
    public ObservableList<AttributePath> shown() {
        return shown;
    }

    public ObservableMap<AttributePath, AttributePlotData> plots() {
        return plots;
    }

    public void togglePin(AttributePath path) {
        if (pins.contains(path)) {
            state.history().edit("unpinning " + path, () -> pins.remove(path));
        } else {
            state.history().edit("pinning " + path, () -> pins.add(path));
        }
    }

    private void reconcile() {
        List<AttributePath> wanted = Stream.concat(pins.stream(), state.selected().get().stream())
                .distinct()
                .toList();
        for (AttributePath path : shown) {
            if (!wanted.contains(path)) {
                requireNonNull(jobs.remove(path)).cancel();
                plots.remove(path);
                whole.remove(path);
            }
        }
        wanted.stream().filter(path -> !shown.contains(path)).forEach(this::read);
        shown.setAll(wanted);
    }

    private void read(AttributePath path) {
        MatchTimelineData source = state.document().get();
        FrameRange inView = state.viewport().get().frames();
        long middle = inView.first() + inView.length() / 2;
        long reach = Math.min(FIRST_READ_FRAMES, inView.length()) / 2 + 2;
        FrameRange first = new FrameRange(middle - reach, middle + reach);
        // A complete plot is never replaced by a partial one.
        boolean inOneGo = source.span().length() <= FIRST_READ_FRAMES || whole.contains(path);
        read(source, path, inOneGo ? FrameRange.ALL : first);
    }

    private void read(MatchTimelineData source, AttributePath path, FrameRange range) {
        BackgroundJob.Work<AttributePlotData> work = run -> new AttributePlotData(
                AttributeValueTrace.readForPlot(source.comparison(), path, range, run::checkCancelled));
        BackgroundJob job = jobs.computeIfAbsent(path, _ -> new BackgroundJob(state.background()));
        job.start("", work, plot -> {
            plots.put(path, plot);
            // While the logs still load, reading every state again for each update would slow the loading down.
            if (source.analysis().complete()) {
                if (range.equals(FrameRange.ALL)) {
                    whole.add(path);
                } else {
                    read(source, path, FrameRange.ALL);
                }
            }
        });
    }
}
