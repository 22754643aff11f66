package dev.rollscope.match.view;

import dev.rollscope.match.story.Incident;
import dev.rollscope.ui.state.Playback;
import org.jspecify.annotations.Nullable;

/** Plays up to an incident and a little past it, slowly, and then returns to it. */
final class SlowReplay {
    private static final double SPEED = 0.25;
    private static final double SECONDS_BEFORE = 0.8;
    private static final double SECONDS_AFTER = 0.4;

    private record Run(Incident incident, long lastFrame, double usualSpeed) {}

    private final Screening screening;
    private final Playback playback;
    private @Nullable Run run;

    SlowReplay(Screening screening) {
        this.screening = screening;
        playback = screening.state().playback();
        screening.state().cursor().subscribe(cursor -> {
            Run current = run;
            if (current != null && cursor.frame() >= current.lastFrame) {
                // Not at once: playback, which is moving the cursor just now, would switch itself on again.
                screening.state().background().deliver(() -> screening.pick(current.incident));
            }
        });
        playback.playing().subscribe(playing -> {
            if (!playing && run != null) {
                playback.speed().set(run.usualSpeed);
                run = null;
            }
        });
    }

    void play(Incident incident) {
        playback.playing().set(false);
        screening.state().goTo(incident.frame() - Math.round(SECONDS_BEFORE * screening.tickRate()));
        run = new Run(
                incident,
                incident.frame() + Math.round(SECONDS_AFTER * screening.tickRate()),
                playback.speed().get());
        playback.speed().set(SPEED);
        playback.playing().set(true);
    }
}
