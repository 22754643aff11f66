package example;

import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.View;

/** Moves the cursor to the next frame on which the game saves itself. */
public final class NextAutosaveAction implements MatchPaletteAction {
    static final int AUTOSAVE_FRAMES = 600;

    @Override
    public String title() {
        return "Next autosave";
    }

    @Override
    public String keys() {
        return "Shortcut+J";
    }

    @Override
    public void run(View.Context context) {
        long frame = context.state().cursor().get().frame();
        context.state().goTo(frame - Math.floorMod(frame, AUTOSAVE_FRAMES) + AUTOSAVE_FRAMES);
    }
}
