package dev.rollscope.plugins.replay.view;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.View;

/** What the command palette and Debug's verdict offer of a replay. */
public final class ReplayActions {
    static final String FIND_CAUSE = "Find the cause";
    static final String BACK_TO_LOGS = "Back to the logs";
    static final String STOP_IN_DEBUGGER = "Stop in the debugger";

    private ReplayActions() {}

    public static final class FindCause implements MatchPaletteAction {
        @Override
        public String title() {
            return FIND_CAUSE;
        }

        @Override
        public String keys() {
            return "Shortcut+R";
        }

        @Override
        public Prominence prominence(View.Context context) {
            MatchAnalysis analysis = context.state().analysis();
            boolean isAnswer = analysis.match().peers().stream()
                    .anyMatch(peer -> peer.recording().header().meta().get(PeerToReproduce.RESULT_KEY) != null);
            return analysis.complete() && analysis.divergence().isPresent() && !isAnswer
                    ? Prominence.ACCENT_BUTTON
                    : Prominence.PALETTE_ONLY;
        }

        @Override
        public void run(View.Context context) {
            ReplayViewModel.of(context).findCause();
        }
    }

    /** Offered while the two runs are shown in place of the logs. */
    public interface OnRuns extends MatchPaletteAction {
        @Override
        default boolean appliesTo(View.Context context) {
            return ReplayViewModel.of(context).showsRuns(context);
        }

        @Override
        default Prominence prominence(View.Context context) {
            return Prominence.BUTTON;
        }
    }

    public static final class BackToLogs implements OnRuns {
        @Override
        public String title() {
            return BACK_TO_LOGS;
        }

        @Override
        public void run(View.Context context) {
            ReplayViewModel.of(context).showLogs();
        }
    }

    public static final class StopInDebugger implements OnRuns {
        @Override
        public String title() {
            return STOP_IN_DEBUGGER;
        }

        @Override
        public void run(View.Context context) {
            ReplayViewModel.of(context).stopInDebugger();
        }
    }
}
