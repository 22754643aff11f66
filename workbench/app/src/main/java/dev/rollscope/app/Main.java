package dev.rollscope.app;

import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The entry point of the window and of every command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        boolean window = Boolean.getBoolean("rollscope.window");
        OptimisingJvmRelauncher.runIfLong(List.of(args), window).ifPresent(System::exit);
        if (window) {
            Thread.ofPlatform().daemon().start(OpenWindowCommand::warmUp);
        }
        // Finding the adapters and rules takes about as long as reading the arguments, so both go on at once.
        CompletableFuture<Workbench> workbench = CompletableFuture.supplyAsync(
                Workbench::load, Thread.ofPlatform().daemon()::start);
        Terminal terminal = new Terminal(new StandardOutput(), System.err, isColoured());
        System.exit(run(List.of(args), workbench::join, terminal).number());
    }

    static boolean isColoured() {
        return System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"))
                && Optional.ofNullable(System.console())
                        .filter(Console::isTerminal)
                        .isPresent();
    }

    /** Never throws: left to the JVM, a failure would exit with 1, which means a desync. */
    static ExitCode run(List<String> args, Supplier<Workbench> workbench, Terminal terminal) {
        try {
            ExitCode code = new CommandDispatcher(workbench, terminal).run(args);
            terminal.flush();
            IOException failure = terminal.failure().orElse(null);
            // A reader such as `head` that has seen enough is no error.
            if (failure != null && !(failure instanceof ClosedChannelException)) {
                throw new UserException("The output could not be written: " + failure.getMessage() + ".");
            }
            return code;
        } catch (UserException | RuntimeException | Error e) {
            ("rollscope: " + explain(e)).lines().forEach(terminal::note);
            return ExitCode.ERROR;
        }
    }

    private static String explain(Throwable failure) {
        if (failure instanceof UserException) {
            return String.valueOf(failure.getMessage());
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return "Out of memory with a heap of " + megabytes + " MB. Raise it, as with ROLLSCOPE_OPTS=-Xmx"
                        + Math.ceilDiv(2 * megabytes, 1024) + "g.";
            }
        }
        if (Boolean.getBoolean("rollscope.debug")) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            return trace.toString().replace("\t", "    ");
        }
        return "Rollscope itself failed (" + failure + "). ROLLSCOPE_OPTS=-Drollscope.debug=true shows where.";
    }
}
