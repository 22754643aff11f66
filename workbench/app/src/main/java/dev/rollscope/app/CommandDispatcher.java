package dev.rollscope.app;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Picks the command that the first argument names, or else the window, and fills in its options. */
final class CommandDispatcher {
    private CommandDispatcher() {}

    static ExitCode run(List<String> args, Supplier<Workbench> workbench, Terminal terminal) throws UserException {
        String word = args.isEmpty() ? "" : args.getFirst();
        if (word.equals("help")) {
            return run(Stream.concat(args.stream().skip(1), Stream.of("--help")).toList(), workbench, terminal);
        }
        List<Command> commands = ServiceLoader.load(Command.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        Command named = commands.stream()
                .filter(candidate -> candidate.name().equals(word))
                .findFirst()
                .orElse(null);
        if (named == null && !args.isEmpty() && !word.startsWith("-") && !new File(word).exists()) {
            throw new UserException("There is no command, file or folder called " + word + ". The commands are "
                    + Wording.list(commands.stream().map(Command::name).toList()) + ".");
        }
        Command command = named != null ? named : new WindowCommand();
        CommandLine parser = parser(command, named != null ? "rollscope " + word : command.name());
        parse(parser, named != null ? args.subList(1, args.size()) : args);
        List<CommandLine> chosen = parser.getParseResult().asCommandLineList();
        if (chosen.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            if (named == null) {
                commands.forEach(each -> parser.addSubcommand(each.name(), each));
            }
            chosen.getLast().getUsageMessage(CommandLine.Help.Ansi.OFF).lines().forEach(terminal::line);
            return ExitCode.OK;
        }
        if (parser.isVersionHelpRequested()) {
            terminal.line("Rollscope "
                    + Objects.toString(
                            CommandDispatcher.class.getPackage().getImplementationVersion(), "(not packaged)"));
            return ExitCode.OK;
        }
        Workbench loaded = workbench.get();
        loaded.plugins().failures().forEach(failure -> terminal.note("rollscope: " + failure));
        return command.run(loaded, terminal);
    }

    private static CommandLine parser(Command command, String name) {
        CommandLine parser = new CommandLine(command)
                .setCommandName(name)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .registerConverter(PathPattern.class, converter(PathPattern::parse))
                .registerConverter(AttributePath.class, converter(AttributePath::parse));
        addHelp(parser);
        return parser;
    }

    private static void addHelp(CommandLine parser) {
        parser.getCommandSpec().usageMessage().sortOptions(false).sortSynopsis(false);
        parser.getCommandSpec()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build());
        parser.getSubcommands().values().forEach(CommandDispatcher::addHelp);
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }

    private static void parse(CommandLine parser, List<String> args) throws UserException {
        try {
            parser.parseArgs(args.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            String command = e.getCommandLine().getCommandSpec().qualifiedName();
            throw new UserException(e.getMessage() + ". See `" + command + " --help`.");
        }
    }
}
