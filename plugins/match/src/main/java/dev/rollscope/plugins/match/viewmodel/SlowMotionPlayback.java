package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.ui.state.PlaybackControl;
import org.jspecify.annotations.Nullable;

/** Plays up to an incident and a little past it, slowly, and then returns to it. */
public final class SlowMotionPlayback {
    private static final double SPEED = 0.25;
    private static final double SECONDS_BEFORE = 0.8;
    private static final double SECONDS_AFTER = 0.4;

    private record Run(EventOrCorrection incident, long lastFrame, double usualSpeed) {}

    private final MatchViewModel model;
    private final PlaybackControl playback;
    private @Nullable Run run;

    public SlowMotionPlayback(MatchViewModel model) {
        this.model = model;
        playback = model.state().playback();
        model.state().cursor().subscribe(cursor -> {
            Run current = run;
            if (current != null && cursor.frame() >= current.lastFrame) {
                // Not at once: playback, which is moving the cursor just now, would switch itself on again.
                model.state().background().deliver(() -> model.select(current.incident));
            }
        });
        playback.playing().subscribe(playing -> {
            if (!playing && run != null) {
                playback.speed().set(run.usualSpeed);
                run = null;
            }
        });
    }

    public void play(EventOrCorrection incident) {
        playback.playing().set(false);
        model.state().goTo(incident.frame() - Math.round(SECONDS_BEFORE * model.tickRate()));
        run = new Run(
                incident,
                incident.frame() + Math.round(SECONDS_AFTER * model.tickRate()),
                playback.speed().get());
        playback.speed().set(SPEED);
        playback.playing().set(true);
    }
}
