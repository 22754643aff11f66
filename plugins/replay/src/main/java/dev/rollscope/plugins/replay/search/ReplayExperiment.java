package dev.rollscope.plugins.replay.search;

/**
 * One run of the game, as the user sees it in the list of experiments.
 *
 * @param title such as "Replay bob with its rollbacks"
 * @param result such as "gives bob's hashes"; empty while it runs
 */
public record ReplayExperiment(String title, Status status, String result) {

    public enum Status {
        RUNNING,
        /** It gave the logged hashes, or the same result as the run that it was compared with. */
        SAME,
        /** It gave another result than the run that it was compared with. */
        DIFFERS,
        /** It did not give the hashes of the peer that it replayed. */
        NOT_REPRODUCED,
        /** It narrowed a known difference down, or prepared another run. */
        DONE,
        /** The game's driver lacks the commands for it. */
        LEFT_OUT
    }
}
