package dev.rollscope.recorder;

/** Runs when the JVM exits, as it does after an uncaught exception. The game's own hooks and handlers still run. */
final class JvmExitHook {
    private final Thread hook;
    private boolean added;

    JvmExitHook(Runnable action) {
        hook = new Thread(action, "rollscope-recorder-exit");
    }

    void add() {
        try {
            if (!added) {
                Runtime.getRuntime().addShutdownHook(hook);
                added = true;
            }
        } catch (IllegalStateException e) {
            // The JVM is already exiting.
        }
    }

    void remove() {
        try {
            if (added) {
                added = false;
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException e) {
            // The game is closing its log from a hook of its own.
        }
    }
}
