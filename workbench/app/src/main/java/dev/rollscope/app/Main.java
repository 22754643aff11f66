package dev.rollscope.app;

import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (Boolean.getBoolean("rollscope.window")) {
            Thread.ofPlatform().daemon().start(WindowCommand::warmUp);
        }
        // Finding the adapters and rules takes about as long as reading the arguments, so both go on at once.
        CompletableFuture<Workbench> workbench = CompletableFuture.supplyAsync(
                Workbench::load, Thread.ofPlatform().daemon()::start);
        // Not System.out, which hides a failure to write.
        Terminal terminal = new Terminal(new FileOutputStream(FileDescriptor.out), System.err, isColoured());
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
            ExitCode code = Dispatcher.run(args, workbench, terminal);
            terminal.flush();
            IOException failure = terminal.failure().orElse(null);
            // A reader such as `head` that has seen enough is no error.
            if (failure != null && !"Broken pipe".equals(failure.getMessage())) {
                throw new UserException("The output could not be written: " + failure.getMessage() + ".");
            }
            return code;
        } catch (UserException | RuntimeException | Error e) {
            ("rollscope: " + Failures.explain(e)).lines().forEach(terminal::note);
            return ExitCode.ERROR;
        }
    }
}
